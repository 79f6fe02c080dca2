"""The column to show first."""

import numpy as np

from ...models.mixing import Mixer
from ...sampling import SAMPLE_ROWS
from ...scope import Scope
from ...study import Study
from .values import shap_values

_PROBE_ROWS = 200


def top_column(study: Study) -> str:
    """The column with the largest mean |SHAP|; for a slow model, the one that moves predictions most."""
    output = study.output()
    if study.card.offers:
        shap = study.recall(
            shap_values, rows=Scope(limit=SAMPLE_ROWS), unit="response", label=study.card.outputs[output]
        )
        return study.columns[shap.ranking[0]]
    model, frame = study.model, study.frame(study.positions(Scope(limit=_PROBE_ROWS)))
    places = np.arange(len(model.columns))
    own, other = np.arange(len(frame)), np.random.default_rng(0).permutation(len(frame))
    mixer, before = Mixer(model, frame), model.output(frame, output)

    def moved(place: int) -> float:
        raw = mixer.raw(np.where(places == place, other[:, None], own[:, None]))
        return float(np.abs(model.link.select(raw, output, "response") - before).mean())

    return study.columns[max(range(len(places)), key=moved)]
