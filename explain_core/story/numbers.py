"""Numbers as people write them."""

import math

_ROUNDING = 1e-12  # a sum of shares misses 0 or 1 by this much


def number(value: float, digits: int = 3, *, signed: bool = False, grouped: bool = True) -> str:
    """About `digits` significant digits, and every digit before the point: 0.0123, 38, 158,000."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    size = abs(value)
    if size and not 1e-6 <= size < 1e15:
        text = f"{size:.{digits - 1}e}"
    else:
        decimals = max(digits - 1 - math.floor(math.log10(size)), 0) if size else 0
        text = f"{size:{',' if grouped else ''}.{decimals}f}"
        text = text.rstrip("0").rstrip(".") if "." in text else text
    return _with_sign(text, value, signed)


def fixed(value: float, decimals: int, *, signed: bool = False) -> str:
    if not math.isfinite(value):
        return number(value)
    return _with_sign(f"{abs(value):,.{decimals}f}", round(value, decimals), signed)


def percent(share: float, decimals: int = 0) -> str:
    """A share that is not quite none or all is never written as 0% or 100%."""
    smallest, rounded = 10.0**-decimals, round(share * 100, decimals)
    if rounded == 0 and share > _ROUNDING:
        return f"<{fixed(smallest, decimals)}%"
    if rounded == 100 and share < 1 - _ROUNDING:
        return f">{fixed(100 - smallest, decimals)}%"
    return f"{fixed(share * 100, decimals)}%" if math.isfinite(share) else number(share)


def _with_sign(text: str, value: float, signed: bool) -> str:
    return f"−{text}" if value < 0 else f"+{text}" if signed and value > 0 else text
