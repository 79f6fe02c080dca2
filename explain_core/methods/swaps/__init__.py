"""A model's raw scores when a column's value is swapped for another, as fast as its structure allows."""

from ...models.capabilities import Additive, Forest, Linear, RadialKernel
from ...models.model import Model
from .closed_form import AdditiveSwaps, LinearSwaps, RadialSwaps
from .general import GeneralSwaps
from .interface import Swaps

__all__ = ["GeneralSwaps", "Swaps", "swaps_for"]


def swaps_for(model: Model) -> Swaps:
    match structure := model.structure:
        case Forest():
            from .forest import ForestSwaps

            return ForestSwaps(model)
        case Linear():
            return LinearSwaps(model, structure)
        case Additive():
            return AdditiveSwaps(model, structure)
        case RadialKernel():
            return RadialSwaps(model, structure)
    return GeneralSwaps(model)
