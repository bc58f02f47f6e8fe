"""Setting a report on pages."""

from collections.abc import Sequence

import shapely

from mapkit.model.papers import PAPERS
from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, paragraph, row, words
from mapkit.render.charts import curve_chart, histogram_chart, rates_chart
from mapkit.render.overlays import View
from mapkit.render.palette import ACCENT, INK, MUTED, PANEL, RULE
from mapkit.render.pdf import pdf_bytes
from mapkit.render.report_parts import Curve, Histogram, Part, Rates, Report, Section
from mapkit.render.scene import Anchor, Item, Page, Shape, Text, line, rounded_box
from mapkit.render.views import place_view, view_height

_MARGIN, _FOOTER = 15.0, 6.0
_GUTTER, _ROW_GAP, _BAND_GAP = 9.0, 3.5, 8.0
_BODY, _SMALL, _LEADING = 3.2, 2.7, 5.0
_TALLEST_VIEW = 116.0  # Two fit on a page.
_LEAST_SHRUNK = 0.75  # A view shrinks this far, rather than leave half a page empty.


def report_pdf(report: Report) -> bytes:
    with fonts.using(report.print.font):
        return pdf_bytes(_lay_out(report), f"{report.title}: {report.kind}")


def _lay_out(report: Report) -> list[Page]:
    width, height = PAPERS[
        "Letter" if report.print.paper in ("Letter", "Legal", "Tabloid") else "A4"
    ]
    across, down = width - 2 * _MARGIN, height - 2 * _MARGIN - _FOOTER
    sheets = [[_heading(report, across)]]
    for band in report.bands:
        block = column((_row(parts, across) for parts in band), _ROW_GAP).within(across, down)
        room = down - column(sheets[-1], _BAND_GAP).height - _BAND_GAP
        if isinstance(band[0][0], View) and room >= _LEAST_SHRUNK * block.height:
            block = block.within(across, room)
        elif block.height > room:
            sheets.append([])
        sheets[-1].append(block)
    pages = []
    for number, blocks in enumerate(sheets, 1):
        footer = _footer(report, f"{number} / {len(sheets)}", across)
        body = column(blocks, _BAND_GAP).at(_MARGIN, _MARGIN)
        pages.append(Page(width, height, [body, footer.at(_MARGIN, height - _MARGIN - 2)]))
    return pages


def _heading(report: Report, width: float) -> Block:
    title = words(fonts.shorten_text(report.title, width, 11, "title"), 11, "title")
    subtitle = paragraph(report.subtitle, width, _BODY, colour=MUTED)
    each = (width + 3) / len(report.figures) - 3
    figures = row((_figure(value, meaning, each) for value, meaning in report.figures), 3)
    return column([column([capitals(report.kind, 3, ACCENT), title, subtitle], 1), figures], 5)


def _figure(value: str, meaning: str, width: float) -> Block:
    meaning = fonts.shorten_text(meaning, width - 6, _SMALL)
    texts = column([words(value, 6.4, "bold"), words(meaning, _SMALL, colour=MUTED)], 0.8)
    panel = Shape(rounded_box((0, 0, width, 17), 1.5), PANEL)
    return Block(width, 17, [panel, texts.within(width - 6, 12).at(3, 2.8)])


def _footer(report: Report, number: str, width: float) -> Block:
    text = paragraph(report.footer or report.title, width - 20, 2.4, colour=MUTED)
    page = Text((width, 3.8), number, 2.4, MUTED, anchor="end")
    rule = line((0, 0), (width, 0), colour=RULE, weight=0.15)
    return Block(width, _FOOTER, [rule, text.within(width, _FOOTER).at(0, 1.6), page])


def _row(parts: Sequence[Part], width: float) -> Block:
    each = (width + _GUTTER) / len(parts) - _GUTTER
    return row((_part(part, each).widened(each) for part in parts), _GUTTER, align=0)


def _part(part: Part, width: float) -> Block:
    match part:
        case Section():
            return _section(part, width)
        case Curve():
            return curve_chart(part, width)
        case Histogram():
            return histogram_chart(part, width)
        case Rates():
            return rates_chart(part, width)
        case View():
            height = min(view_height(part, width), _TALLEST_VIEW)
            return Block(width, height, place_view(part, (0, 0, width, height)))


def _section(section: Section, width: float) -> Block:
    title = paragraph(section.title, width, 4.2, "bold")
    notes = [paragraph(note, width, _BODY) for note in section.notes]
    return column([title, *notes, _table(section, width) if section.rows else Block()], 1.4)


def _table(section: Section, width: float) -> Block:
    """Columns of figures are set to the right. Names share what room is left."""
    cells = [[str(cell) for cell in cells] for cells in (section.head, *section.rows)]
    columns = list(zip(*cells, strict=True))
    needs = [max(fonts.width_of(cell, _BODY, "bold") for cell in texts) + 3 for texts in columns]
    widths = _shared_out(needs, width)
    items: list[Item] = []
    for number, texts in enumerate(cells):
        foot, left = (number + 1) * _LEADING, 0.0
        for index, (text, room) in enumerate(zip(texts, widths, strict=True)):
            size, colour = (_BODY, INK) if number else (_SMALL, MUTED)
            text = fonts.shorten_text(text, room - 2, size, "regular" if number else "bold")
            is_name = index < section.name_columns
            at = (left if is_name else left + room, foot - 1.5)
            anchor: Anchor = "start" if is_name else "end"
            items.append(Text(at, text, size, colour, "regular" if number else "bold", anchor))
            left += room
        rule = shapely.LineString([(0, foot), (width, foot)])
        items.append(Shape(rule, stroke=RULE if number else INK, weight=0.12 if number else 0.2))
    return Block(width, len(cells) * _LEADING, items)


def _shared_out(needs: list[float], width: float) -> list[float]:
    """Spare room is spread evenly; if there is too little, only the widest columns are cut."""
    if sum(needs) <= width:
        return [need + (width - sum(needs)) / len(needs) for need in needs]
    ranked = sorted(needs)
    cap = max((width - sum(ranked[:kept])) / (len(needs) - kept) for kept in range(len(needs)))
    return [min(need, cap) for need in needs]
