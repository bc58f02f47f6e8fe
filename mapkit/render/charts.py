"""A report's plots, each a block of the width that it is given."""

import math
from collections import Counter
from dataclasses import dataclass

import shapely

from mapkit.geometry.shapes import XY
from mapkit.render import fonts
from mapkit.render.blocks import Block, row, words
from mapkit.render.palette import ACCENT, INK, MUTED, PANEL, PAPER, RULE, paler
from mapkit.render.report_parts import Curve, Histogram, Rates
from mapkit.render.scene import Disc, Item, Shape, Text, line

_SMALL = 2.8
_LEFT, _TOP, _FOOT = 9.0, 7.0, 9.0
_MOST_BARS = 50


@dataclass(frozen=True)
class _Axes:
    """From data to the block. y starts at 0."""

    width: float
    height: float
    x_span: XY
    y_ticks: list[float]

    def at(self, x: float, y: float) -> XY:
        across = (x - self.x_span[0]) / (self.x_span[1] - self.x_span[0])
        up = y / self.y_ticks[-1] * (self.height - _TOP - _FOOT)
        return _LEFT + across * (self.width - _LEFT - 2), self.height - _FOOT - up

    def grid(self, y_title: str) -> list[Item]:
        items: list[Item] = [Text((0, 3), y_title, _SMALL, MUTED, "bold")]
        for tick in self.y_ticks:
            start, end = (self.at(x, tick) for x in self.x_span)
            items.append(line(start, end, colour=RULE if tick else INK, weight=0.15))
            items.append(Text((_LEFT - 2, start[1] + 1), f"{tick:,g}", _SMALL, MUTED, anchor="end"))
        return items

    def mark(self, x: float, text: str) -> list[Item]:
        across, down = self.at(x, 0)
        label = Text((across, down + 4.2), text, _SMALL, MUTED, anchor="middle")
        return [line((across, down), (across, down + 1), weight=0.15), label]


def ticks(most: float) -> list[float]:
    """Round whole numbers from 0 to `most` or just past it, at most six steps."""
    power = 10 ** max(0, math.floor(math.log10(max(most, 1) / 6)))
    step = next(power * size for size in (1, 2, 5, 10) if 6 * power * size >= most)
    return [step * index for index in range(max(1, math.ceil(most / step)) + 1)]


def curve_chart(curve: Curve, width: float) -> Block:
    highest = max(y for _, y in (*curve.points, *curve.fitted, *curve.scatter))
    axes = _Axes(width, 62, (0, 1), ticks(highest))
    fitted = [axes.at(x, max(y, 0)) for x, y in curve.fitted]
    points = [axes.at(*point) for point in curve.points]
    under = shapely.Polygon([axes.at(0, 0), *fitted, axes.at(1, 0)])
    items = [Shape(under, PANEL), *axes.grid(curve.y_title)]
    items += [Disc(axes.at(*spot), 0.65, MUTED, opacity=0.4) for spot in sorted(set(curve.scatter))]
    items += [line(*fitted, colour=MUTED, weight=0.35), line(*points, colour=ACCENT, weight=0.7)]
    items += [Disc(point, 1.05, ACCENT, PAPER, 0.3) for point in points]
    for share in (0.25, 0.5, 0.75):
        items += axes.mark(share, f"{share:.0%}")
    for end, (name, colour) in enumerate(curve.ends):
        x, y = axes.at(end, 0)
        text = fonts.shorten_text(name, width / 5, _SMALL, "bold")
        items.append(Text((x, y + 4.2), text, _SMALL, colour, "bold", "end" if end else "start"))
    samples: list[Item] = [
        Disc((3, 1.5), 1.05, ACCENT),
        line((1, 1.5), (4, 1.5), colour=MUTED, weight=0.35),
        Disc((3, 1.5), 0.65, MUTED, opacity=0.4),
    ]
    entries = zip(samples, curve.names, strict=True)
    key = row((row([Block(4, 3, [s]), words(n, _SMALL, colour=MUTED)], 1.2) for s, n in entries), 3)
    return Block(width, axes.height - 3, [*items, key.at(width - key.width - 2, 0.4)])


def histogram_chart(histogram: Histogram, width: float) -> Block:
    first, last = min(histogram.counts), max(histogram.counts)
    size = math.ceil((last - first + 1) / _MOST_BARS)
    bars: Counter[int] = Counter()
    for value, count in histogram.counts.items():
        bars[first + (value - first) // size * size] += count
    axes = _Axes(width, 44, (first - 1, max(bars) + size), ticks(max(bars.values())))
    items = axes.grid(histogram.y_title)
    for start, count in sorted(bars.items()):
        corners = (*axes.at(start - 0.42, 0), *axes.at(start + size - 0.58, count))
        items.append(Shape(shapely.box(*corners), MUTED))
    step = int(ticks(last - first)[1])
    for value in range(math.ceil(first / step) * step, last + 1, step):
        items += axes.mark(value, str(value))
    middle = (axes.at(sum(axes.x_span) / 2, 0)[0], axes.height - 1)
    items.append(Text(middle, histogram.x_title, _SMALL, MUTED, "bold", "middle"))
    return Block(width, axes.height, items)


def rates_chart(chart: Rates, width: float) -> Block:
    """A bar for each share, with whiskers for its interval, against a line at a half."""
    left, pitch = 0.3 * width, 7.5
    foot = pitch * len(chart.rates)

    def across(share: float) -> float:
        return left + share * (width - left - 4)

    items: list[Item] = []
    for share in (0, 0.25, 0.5, 0.75, 1):
        x = across(share)
        items.append(line((x, 0), (x, foot), colour=RULE, weight=0.15))
        items.append(Text((x, foot + 3.4), f"{share:.0%}", _SMALL, MUTED, anchor="middle"))
    for index, rate in enumerate(chart.rates):
        y, low, high = (index + 0.5) * pitch, across(rate.low), across(rate.high)
        label = fonts.shorten_text(rate.label, left - 3, 3.1)
        items += [
            Text((0, y + 1), label, 3.1),
            Shape(shapely.box(left, y - 2.3, across(rate.share), y + 2.3), paler(rate.colour, 0.6)),
            line((low, y), (high, y), weight=0.35),
            *(line((x, y - 1.2), (x, y + 1.2), weight=0.35) for x in (low, high)),
        ]
    half = shapely.LineString([(across(0.5), 0), (across(0.5), foot)])
    items.append(Shape(half, stroke=INK, weight=0.2, dash=(0.6, 0.8)))
    return Block(width, foot + 4.5, items)
