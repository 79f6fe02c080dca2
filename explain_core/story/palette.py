"""The colours of every chart, on screen, in pictures and in slides, as "#rrggbb"."""

from dataclasses import dataclass

import numpy as np

from .charts import Colour

type Ramp = tuple[str, ...]  # evenly spaced colours, from low to high


@dataclass(frozen=True)
class Palette:
    dark: bool
    paper: str  # behind a chart
    window: str  # around the charts
    ink: str
    soft: str  # secondary text
    rule: str  # axes and borders
    grid: str
    main: str
    muted: str
    # These two mean nothing else, so no series and no shade comes near them.
    raises: str
    lowers: str
    caution: str
    caution_paper: str
    problem: str
    series: tuple[str, ...]
    shades: Ramp  # a column's own value, from low to high
    amounts: Ramp  # a heat map with no natural zero

    @property
    def diverging(self) -> Ramp:
        return (self.lowers, self.grid, self.raises)

    def colour(self, colour: Colour, value: float = 0.0) -> str:
        """The colour that a description asks for. `value` settles "signed"."""
        if isinstance(colour, str):
            return getattr(self, colour) if colour != "signed" else self.lowers if value < 0 else self.raises
        return self.series[colour % len(self.series)]

    def shade(self, share: float) -> str:
        return self.muted if np.isnan(share) else along(self.shades, share)


LIGHT = Palette(
    dark=False,
    paper="#ffffff",
    window="#f3f5f7",
    ink="#1b2430",
    soft="#5b6675",
    rule="#c9d0d8",
    grid="#eceff3",
    main="#14807a",
    muted="#a3adb9",
    raises="#cf4a1f",
    lowers="#2371c4",
    caution="#7a5200",
    caution_paper="#fff5dc",
    problem="#b3261e",
    series=("#14807a", "#e3a008", "#6a3fb5", "#e58bb8", "#39424e", "#7cc7e8", "#8c6239", "#a9c93f"),
    shades=("#f2b72e", "#c9609b", "#42208f"),
    amounts=("#eef7f4", "#8fd0c3", "#2b958c", "#0b4a50"),
)

DARK = Palette(
    dark=True,
    paper="#1c2128",
    window="#14181d",
    ink="#e8ecf1",
    soft="#a0abb9",
    rule="#434c58",
    grid="#2a313a",
    main="#3fbdb1",
    muted="#6c7785",
    raises="#ff8a5c",
    lowers="#5faaf5",
    caution="#f2cd78",
    caution_paper="#372f1b",
    problem="#ff9a91",
    series=("#3fbdb1", "#f2bb3c", "#9a74ee", "#f5a9cf", "#dfe5ec", "#a5dff7", "#b58455", "#c3e063"),
    shades=("#ffd95c", "#e879a9", "#8257f0"),
    amounts=("#212e35", "#1c6668", "#3aaca1", "#c2f0e4"),
)


def channels(colour: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(colour[1:]))


def along(ramp: Ramp, share: float) -> str:
    """The colour at a place from 0 to 1 on a ramp."""
    place = min(max(share, 0.0), 1.0) * (len(ramp) - 1)
    step = min(int(place), len(ramp) - 2)
    pairs = zip(channels(ramp[step]), channels(ramp[step + 1]), strict=True)
    return "#" + bytes(round(low + (high - low) * (place - step)) for low, high in pairs).hex()


def contrast(one: str, other: str) -> float:
    """The WCAG contrast ratio, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def ink_on(background: str) -> str:
    """A text colour that can be read on a fill."""
    return max(LIGHT.paper, DARK.window, key=lambda ink: contrast(ink, background))


def _luminance(colour: str) -> float:
    shares = (channel / 255 for channel in channels(colour))
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
