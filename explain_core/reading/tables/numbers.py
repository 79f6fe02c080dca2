"""Text to numbers, exactly, with either decimal sign. Every function works on whole arrays of text."""

import re
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Bools, Floats
from .cells import MISSING_MARKS, PADDING

_MARKS = pa.array(sorted(MISSING_MARKS))
_NEGATED = r"^\((.*\d.*)\)$|^(.*\d)-$"
_PLAIN = re.compile(r"(-?(0|[1-9][0-9]{0,15})(\.[0-9]+)?(e[-+]?[0-9]+)?)?")
_NOT_THOUSANDS = re.compile(r"\.(?![0-9]{3}(?![0-9]))")
_CURRENCY = r"^([-+]?)[$€£¥₩] ?| ?[$€£¥₩원]$"


def _pattern(decimal: str, group: str) -> str:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:{group}\d{{2,3}})*{group}\d{{3}}|(?:[ '’]\d{{3}})+)"
    digits = rf"(?:\d+|{grouped})(?:{decimal}\d*)?|{decimal}\d+"
    return rf"^[-+]?(?:(?:{digits})(?:[eE][-+]?\d+)?|(?i:inf|infinity))$"


_PATTERNS = {".": _pattern(r"\.", ","), ",": _pattern(",", r"\.")}


@dataclass(frozen=True)
class NumberTexts:
    texts: pa.Array  # without padding or currency signs
    missing: Bools
    fits: dict[str, Bools]  # a decimal sign -> which texts are numbers, or missing, when read with it

    @classmethod
    def of(cls, texts: pa.Array) -> NumberTexts:
        texts, missing = trimmed(texts)
        if not pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
            texts = pc.replace_substring(pc.utf8_normalize(texts, "NFKC"), "−", "-")
        # Accounts write a negative number as (5) or 5-. Where every cell is so, they are labels.
        negated = pc.match_substring_regex(texts, _NEGATED)
        if pc.any(negated).as_py() and not pc.all(pc.or_(negated, missing)).as_py():
            texts = pc.replace_substring_regex(texts, _NEGATED, r"-\1\2")
        texts = pc.replace_substring_regex(texts, _CURRENCY, r"\1")
        blank = _bools(missing)
        fits = {
            sign: blank | _bools(pc.match_substring_regex(texts, rule)) for sign, rule in _PATTERNS.items()
        }
        return cls(texts, blank, fits)

    @property
    def signs(self) -> list[str]:
        """The decimal signs under which every text is a number."""
        return [sign for sign, fits in self.fits.items() if fits.all()]

    @property
    def punctuated(self) -> Bools:
        """Which texts hold a point or a comma, and so change with the decimal sign."""
        return ~self.missing & _bools(pc.match_substring_regex(self.texts, "[.,]"))

    @property
    def has_commas(self) -> bool:
        return bool(_bools(pc.match_substring(self.texts, ",")).any())

    @property
    def are_codes(self) -> bool:
        """Whether some are whole numbers that a number cannot hold as written, such as 0450."""
        return bool(_bools(pc.match_substring_regex(self.texts, r"^(0\d+|\d{20,})$")).any())

    def values(self, sign: str) -> Floats:
        bare = pc.replace_substring_regex(self.texts, "[ '’,]" if sign == "." else r"[ '’.]", "")
        bare = pc.if_else(pa.array(self.missing), None, pc.replace_substring(bare, ",", "."))
        try:
            return cast(bare, pa.int64())
        except pa.ArrowInvalid:
            return cast(bare, pa.float64())


def are_plain_decimals(texts: pa.Array) -> bool:
    """The usual column, told quickly: Arrow compiles a pattern anew for each call, and so for each column."""
    cells = texts.to_pylist()
    return all(map(_PLAIN.fullmatch, cells)) and any(map(_NOT_THOUSANDS.search, cells))


def trimmed(texts: pa.Array) -> tuple[pa.Array, pa.Array]:
    """The texts without padding, and which of them mark a missing number."""
    texts = pc.utf8_trim(texts, PADDING)
    return texts, pc.is_in(texts, _MARKS)


def cast(texts: pa.Array, kind: pa.DataType) -> Floats:
    """Plain numbers; float64 with NaN where some are null. Raises ArrowInvalid on anything else."""
    return np.asarray(pc.cast(texts, kind).to_numpy(zero_copy_only=False))


def _bools(flags: pa.Array) -> Bools:
    return flags.to_numpy(zero_copy_only=False)
