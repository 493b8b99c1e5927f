"""A test's picture, as SVG for both the page and the printable file.

Places across are percentages, so a picture takes any width and its text keeps its size.
"""

import math
from collections.abc import Sequence

from dashboard.pages.fair_play.markup import Content, Markup, tag
from service.fairness.measurement import Bar, Bars, Dots

_REACH = 2.0  # a bar is cut off at this many times the range of chance
_SHORT_LABEL = 3  # characters that fit under a column
_IN_A_STRIP = 13  # columns; strips wrap on a narrow screen
_STRIP_HEIGHT, _PLOT_HEIGHT = 88, 190
_HEADINGS = [tag("span", each) for each in ("", "", "Seen", "Expected")]


def picture(shown: Bars | Dots | None) -> Markup | None:
    if isinstance(shown, Bars):
        bars = [
            each for each in shown.bars if math.isfinite(each.seen + each.expected + each.low + each.high)
        ]
        return _bars(shown.unit, bars) if bars else None
    return _dots(shown) if shown and (shown.usual or shown.departing) else None


def percentile_scale(percentile: float) -> Markup:
    ends = {"start": ("Unluckiest", "0%"), "middle": ("Average", "50%"), "end": ("Luckiest", "100%")}
    mark = "99+" if percentile > 99 else "<1" if percentile < 1 else f"{percentile:.0f}"
    drawn = [
        tag("rect.fair-band", y=22, width="100%", height=8, rx=4),
        tag("line.fair-axis", x1="50%", x2="50%", y1=19, y2=33),
        tag("circle.fair-bar", cx=_percent(percentile), cy=26, r=7),
        tag("text.fair-mark", mark, x=_percent(percentile), y=12, text_anchor="middle"),
        *(tag("text", words, x=x, y=49, text_anchor=anchor) for anchor, (words, x) in ends.items()),
    ]
    return tag("figure.fair-picture", tag("svg", drawn, height=54, aria_hidden="true"))


def _bars(unit: str, bars: list[Bar]) -> Markup:
    """Each bar runs from what was expected to what was seen. Bars from zero would hide the difference."""
    upright = len(bars) > 6 and all(len(each.label) <= _SHORT_LABEL for each in bars)
    if upright:
        strips = [_strip(bars[at : at + _IN_A_STRIP]) for at in range(0, len(bars), _IN_A_STRIP)]
        farthest = max(bars, key=lambda each: abs(_stray(each)))
        drawn, note = tag("div.fair-strips", strips), f" The farthest is {_told(farthest)}."
    else:
        drawn, note = tag("div.fair-rows", _HEADINGS, map(_row, bars)), ""
    way = "above or below" if upright else "right or left of"
    caption = f"{unit}, {way} the expected. Chance seldom takes a bar out of the shade.{note}"
    return tag("figure.fair-picture", drawn, tag("figcaption", caption))


def _stray(bar: Bar) -> float:
    """How far it is from the expected, where 1 and -1 are the ends of the range of chance."""
    by = bar.seen - bar.expected
    room = bar.high - bar.expected if by > 0 else bar.expected - bar.low
    if by < 0 and bar.low <= 0 <= bar.seen:  # seeing nothing of a rare thing is not at the edge of chance
        room = max(room, bar.high - bar.expected, 1)
    return by / room if room > 0 else 0 if bar.low <= bar.seen <= bar.high else math.copysign(math.inf, by)


def _length(bar: Bar) -> float:
    """From -1 to 1."""
    return max(-1, min(1, _stray(bar) / _REACH))


def _shape(bar: Bar) -> str:
    return "rect.fair-bar" if bar.low <= bar.seen <= bar.high else "rect.fair-bar.beyond"


def _told(bar: Bar) -> str:
    return f"{bar.label}: {_figure(bar.seen)}, against {_figure(bar.expected)} expected"


def _row(bar: Bar) -> Content:
    length, band = 50 * _length(bar), 50 / _REACH
    drawn = [
        tag("rect.fair-band", x=_percent(50 - band), width=_percent(2 * band), height=20),
        tag(_shape(bar), x=_percent(50 + min(length, 0)), y=5, width=_percent(abs(length)), height=10),
        tag("line.fair-axis", x1="50%", x2="50%", y2=20),
    ]
    figures = [tag("b", _figure(bar.seen)), tag("span", _figure(bar.expected))]
    return [tag("bdi", bar.label), tag("svg", drawn, height=20, aria_hidden="true"), figures]


def _strip(bars: list[Bar]) -> Markup:
    middle, step = _STRIP_HEIGHT / 2, 100 / len(bars)
    drawn = [tag("rect.fair-band", y=middle - middle / _REACH, width="100%", height=2 * middle / _REACH)]
    for at, bar in enumerate(bars):
        length = middle * _length(bar)
        across = {"x": _percent((at + 0.2) * step), "width": _percent(0.6 * step)}
        down = {"y": f"{middle - max(length, 0):.1f}", "height": f"{abs(length):.1f}"}
        label = tag(
            "text", bar.label, x=_percent((at + 0.5) * step), y=_STRIP_HEIGHT + 12, text_anchor="middle"
        )
        drawn.append(tag("g", tag("title", _told(bar)), tag(_shape(bar), **across, **down), label))
    drawn.append(tag("line.fair-axis", x2="100%", y1=middle, y2=middle))
    return tag("svg", drawn, height=_STRIP_HEIGHT + 18, role="img", aria_label="; ".join(map(_told, bars)))


def _dots(shown: Dots) -> Markup:
    points = [*shown.rule, *shown.usual, *shown.departing]
    x_ticks, y_ticks = _ticks([x for x, _ in points]), _ticks([y for _, y in points])

    def across(x: float) -> str:
        return _percent(100 * x / x_ticks[-1])

    def down(y: float) -> str:
        return f"{_PLOT_HEIGHT * (1 - y / y_ticks[-1]):.1f}"

    drawn: list[Content] = [
        [tag("line.fair-grid", x2="100%", y1=down(y), y2=down(y)) for y in y_ticks],
        [tag("text", _tick(y), x=-6, y=down(y), dy=4, text_anchor="end") for y in y_ticks],
        [tag("text", _tick(x), x=across(x), y=_PLOT_HEIGHT + 16, text_anchor="middle") for x in x_ticks],
        [tag("circle.fair-usual", cx=across(x), cy=down(y), r=2.5) for x, y in shown.usual],
        [
            tag("line.fair-rule", x1=across(x1), y1=down(y1), x2=across(x2), y2=down(y2))
            for (x1, y1), (x2, y2) in zip(shown.rule, shown.rule[1:], strict=False)
        ],
        [tag("circle.fair-departing", cx=across(x), cy=down(y), r=4) for x, y in shown.departing],
    ]
    caption = f"Up: {shown.y_title}. Across: {shown.x_title}. Each dot is a hand."
    caption += " The line is the rule." * bool(shown.rule) + " Rings depart from it." * bool(shown.departing)
    plot = tag("svg", drawn, height=_PLOT_HEIGHT + 22, role="img", aria_label=caption)
    return tag("figure.fair-picture", tag("div.fair-plot", plot), tag("figcaption", caption))


def _ticks(values: Sequence[float]) -> list[float]:
    """Two to five round numbers, from 0 to at least the greatest value."""
    most = max(max(values), 0) or 1
    power = 10.0 ** math.floor(math.log10(most / 4))
    step = next(each * power for each in (1, 2, 5, 10) if 4 * each * power >= most)
    return [at * step for at in range(math.ceil(most / step) + 1)]


def _tick(value: float) -> str:
    return f"{value / 1e6:g}M" if value >= 1e6 else f"{value / 1e3:g}k" if value >= 1e4 else f"{value:,g}"


def _figure(value: float) -> str:
    if abs(value) >= 100 or value == round(value):
        return f"{value:,.0f}"
    return f"{value:.1f}" if abs(value) >= 1 else f"{value:.2f}" if abs(value) >= 0.01 else "under 0.01"


def _percent(value: float) -> str:
    return f"{value:.2f}%"
