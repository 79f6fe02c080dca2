"""Checks on the arguments that several methods share."""

from collections.abc import Sequence
from numbers import Integral

from ..errors import InputError
from ..language import _, listed


def check_choice(name: str, value: object, choices: Sequence[str]) -> None:
    if value not in choices:
        raise InputError(
            _(
                "“{value}” is not a choice for {name}. Choose from {choices}.",
                value=value,
                name=name,
                choices=listed(choices),
            )
        )


def check_unit(unit: object) -> None:
    check_choice("unit", unit, ("response", "raw"))


def check_count(name: str, value: object, least: int, most: int) -> None:
    if not isinstance(value, Integral) or not least <= int(value) <= most:
        raise InputError(
            _("{name} must be a whole number from {least:,} to {most:,}.", name=name, least=least, most=most)
        )


def check_seed(seed: object) -> None:
    check_count("seed", seed, 0, 2**32 - 1)
