"""`whyfor train`: a new model from a table. Its scores on the held-out rows go to standard output."""

from argparse import Namespace

from explain_core import api
from explain_core.delivery import why
from explain_core.workspace import Workspace

from .console import check_not_read, print_frame, progress, say, stated_choices


def run(asked: Namespace) -> int:
    check_not_read(asked.out, [asked.data])
    settings = {
        name: getattr(asked, name) for name in ("tune", "leave_out", "split_by_time", "split_by_group")
    }
    with progress("train"):
        study = api.train(asked.data, kind=asked.kind, seed=asked.seed, **settings, **stated_choices(asked))
        scores = api.performance(study)
        if asked.out.suffix.lower() == why.SUFFIX:
            why.save_workspace(Workspace((study,)), asked.out)
        else:
            api.save_model(study, asked.out)
    print_frame(scores.to_frame())
    say(study.notes)
    return 0
