"""How raw scores become the response."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..arrays import Floats


@dataclass(frozen=True)
class Link:
    """Maps raw scores (..., scores) to the response (..., outputs).

    identity   a score per output, unchanged
    signed     one decision score s for two classes: (-s, s)
    logit      one score for two classes: (1 - p, p), with p = sigmoid(scale * s)
    sigmoid    sigmoid(scale * s) for each output alone
    log        exp(s) for each output alone
    softmax    a score per class
    ovr        sigmoid(scale * s) for each class, divided by their sum
    """

    name: Literal["identity", "signed", "logit", "sigmoid", "log", "softmax", "ovr"] = "identity"
    scale: float = 1.0

    @property
    def is_linear(self) -> bool:
        return self.name in ("identity", "signed")

    @property
    def couples_scores(self) -> bool:
        """Whether one output's response depends on every score."""
        return self.name in ("softmax", "ovr")

    def score_of(self, output: int) -> tuple[int, float]:
        """Which raw score is this output's own, and its sign."""
        return (0, 1.0 if output else -1.0) if self.name in ("signed", "logit") else (output, 1.0)

    def response(self, raw: Floats) -> Floats:
        if self.name in ("signed", "logit"):
            raw = np.concatenate([-raw, raw], axis=-1)
        if not self.couples_scores:
            return self.own_response(raw)
        shares = (
            np.exp(raw - raw.max(axis=-1, keepdims=True)) if self.name == "softmax" else self._sigmoid(raw)
        )
        return shares / shares.sum(axis=-1, keepdims=True)

    def own_response(self, score: Floats) -> Floats:
        """The response from an output's own, signed, score. Not for links that couple scores."""
        if self.is_linear:
            return score
        return np.exp(score) if self.name == "log" else self._sigmoid(score)

    def select(self, raw: Floats, output: int, unit: str) -> Floats:
        """One output in one unit: (..., scores) -> (...)."""
        if unit == "response" and self.couples_scores:
            return self.response(raw)[..., output]
        return self.from_own_score(raw[..., self.score_of(output)[0]], output, unit)

    def from_own_score(self, score: Floats, output: int, unit: str) -> Floats:
        own = score if self.score_of(output)[1] > 0 else -score
        return self.own_response(own) if unit == "response" else own

    def _sigmoid(self, score: Floats) -> Floats:
        return 1 / (1 + np.exp(np.minimum(-self.scale * score, 700.0)))
