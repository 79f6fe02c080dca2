"""Picks the fastest path that the model's structure allows."""

from ...models.capabilities import Additive, Forest, Linear, Network, RadialKernel
from .additive import AdditivePath
from .general import GeneralPath
from .linear import LinearPath
from .network import NetworkPath, is_linear
from .question import Path, Question

# Up to here a network's coalitions are few enough to enumerate at once, and exact values beat Deep SHAP's.
MOST_EXACT_NETWORK_COLUMNS = 8


def choose_path(question: Question, method: str) -> Path:
    # The paths with kernels are imported late: numba takes a while, and many models never need it.
    match structure := question.model.structure:
        case Forest():
            from .forest import ForestPath

            return ForestPath(question, by_cover=method == "path")
        case RadialKernel():
            from .radial import RadialPath

            return RadialPath(question, structure)
        case Linear():
            return LinearPath(question, structure)
        case Additive():
            return AdditivePath(question, structure)
        case Network() if is_linear(structure) or len(question.model.columns) > MOST_EXACT_NETWORK_COLUMNS:
            return NetworkPath(question, structure)
    return GeneralPath(question)
