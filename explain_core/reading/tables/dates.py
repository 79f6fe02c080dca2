"""Text to dates."""

import pandas as pd

from .cells import MISSING_MARKS

_TIME = r"(?:[T\s]+(?P<time>\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?:\s?[AaPp][Mm])?(?:\s?(?:Z|[-+]\d\d:?\d\d))?))?"
_IN_DIGITS = rf"^(?P<a>\d{{4}}|\d\d?)[-/.년]\s?(?P<b>\d\d?)[-/.월]\s?(?P<c>\d{{4}}|\d\d?)[.일]?{_TIME}$"
_IN_WORDS = rf"^(?:\d\d?[-\s][A-Za-z]{{3,9}}\.?|[A-Za-z]{{3,9}}\.?\s\d\d?),?[-\s]\d{{4}}{_TIME}$"


def date_readings(texts: pd.Index) -> dict[str, pd.DatetimeIndex]:
    """Each order of day, month and year under which all the tidy texts are dates, with those dates.

    It is empty where they are not dates. Orders that give the same dates are listed once.
    """
    cells = pd.Series(texts.where(~texts.isin(MISSING_MARKS)))
    present = cells.dropna()
    if present.empty:
        return {}
    if _all_match(present, _IN_WORDS):
        return _valid({"dmy": cells}, "mixed")
    if not _all_match(present, _IN_DIGITS):
        return {}
    parts = cells.str.extract(_IN_DIGITS)
    a, b, c, time = parts["a"], parts["b"], parts["c"], parts["time"]
    orders = {"ymd": (a, b, c), "dmy": (c, b, a), "mdy": (c, a, b)}
    if (a.dropna().str.len() == 4).all():
        orders = {"ymd": orders["ymd"]}
    elif (c.dropna().str.len() == 4).all():
        del orders["ymd"]
    elif not (present.str.count("[-/]") >= 2).all():  # 1.2.10 is as likely a version or a code
        return {}
    written = {
        order: _full_year(year) + "-" + month.str.zfill(2) + "-" + day.str.zfill(2) + (" " + time).fillna("")
        for order, (year, month, day) in orders.items()
    }
    return _valid(written, "mixed" if time.str.contains("[Mm]").any() else "ISO8601")


def _all_match(texts: pd.Series, pattern: str) -> bool:
    return bool(texts.head(20).str.match(pattern).all() and texts.str.match(pattern).all())


def _full_year(years: pd.Series) -> pd.Series:
    short = years.str.zfill(2)
    return years.where(years.str.len() == 4, ("20" + short).where(short < "69", "19" + short))


def _valid(written: dict[str, pd.Series], form: str) -> dict[str, pd.DatetimeIndex]:
    readings: dict[str, pd.DatetimeIndex] = {}
    for order, texts in written.items():
        # The lenient parser would swap a month of 13 with the day.
        if (texts.str.extract(r"^\d{4}-(\d\d)", expand=False) > "12").any():
            continue
        zoned = bool(texts.str.contains(r":\d\d.*(?:Z|[-+]\d\d:?\d\d)$").any())
        one_zone = texts.str[-6:].nunique() == 1
        try:
            dates = pd.DatetimeIndex(pd.to_datetime(texts, format=form, utc=zoned and not one_zone))
        except ValueError:
            continue
        if not any(dates.equals(other) for other in readings.values()):
            readings[order] = dates
    return readings
