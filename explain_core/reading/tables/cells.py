"""What the text of a name or a cell means, whatever way it was typed."""

import re
import unicodedata

# What programs write for a missing value.
MISSING_WORDS = frozenset(
    {
        "",
        "NA",
        "N/A",
        "n/a",
        "NaN",
        "nan",
        "-nan",
        "-NaN",
        "NULL",
        "null",
        "<NA>",
        "#N/A",
        "#NA",
        "NaT",
        "\\N",
    }
)
_PLACEHOLDERS = ("?", "-", "--", "–", "—", ".", "..", "na", "n.a.", "none", "missing", "unknown", "nil")
_SHEET_ERRORS = ("#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!")
# These may be a level in their own right, but stand for a missing value among numbers.
MISSING_MARKS = frozenset(
    form
    for word in (*MISSING_WORDS, *_PLACEHOLDERS, *_SHEET_ERRORS)
    for form in (word, word.lower(), word.upper(), word.capitalize())
)

PADDING = " \t\r\n\x00\u00a0\u200b\u3000\ufeff"
_GAPS = re.compile(r"[\s_]+")
_NUMBER_LIKE = re.compile(r"[-+−$€£₩(]*[.,]?\d[\d.,:/'\s-]*(?:[eE][-+]?\d+)?[%)]?")


def tidy(text: str) -> str:
    """Without the spaces around it, and with accents and Hangul composed."""
    return unicodedata.normalize("NFC", text.strip(PADDING))


def mark_of(cell: str) -> str:
    """How a cell that is read as missing is counted. Only a truly empty one gives no mark."""
    return tidy(cell) or (cell and " ")


def folded(text: str) -> str:
    """Equal for texts that differ only in letter case, width, spaces or underscores."""
    return _GAPS.sub(" ", unicodedata.normalize("NFKC", text.strip(PADDING)).casefold()).strip()


def is_number_like(text: str) -> bool:
    return _NUMBER_LIKE.fullmatch(text.strip(PADDING)) is not None


def is_word(text: str) -> bool:
    return text.strip(PADDING) not in MISSING_MARKS and not is_number_like(text)
