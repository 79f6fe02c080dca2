"""A table and a target -> a Study of a new model. An ML library is imported only when a model is fitted."""

from .kinds import KINDS, kind_like
from .trainer import train, train_beside

__all__ = ["KINDS", "kind_like", "train", "train_beside"]
