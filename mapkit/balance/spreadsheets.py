"""The cooldown table as a CSV file, or as a workbook whose formulas repeat `cooldowns`."""

import csv
import io
from typing import Any

from mapkit.balance.cooldowns import DIGITS, WAITS, AbilityWait, CooldownTable
from mapkit.render import palette

_COLUMNS = {
    "character": "Character",
    "ability": "Ability",
    "slot": "Slot",
    "wait": "Wait",
    "turns": "Turns",
    "seconds": "Seconds",
    "fitted_turns": "Fitted turns",
    "suggested_turns": "Suggested turns",
    "outlier": "Outlier",
}
_SHEET, _LINES = "Cooldowns", "Fitted lines"
# Rows as a spreadsheet counts them, from 1.
_FIT_ROWS = {"cooldown": 4, "charge": 5}
_TOLERANCE_ROW, _HEAD_ROW = 6, 8


def csv_bytes(table: CooldownTable) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow([*_COLUMNS.values(), "Seconds a turn"])
    for row in table.abilities:
        cells = [*(getattr(row, key) for key in _COLUMNS), table.seconds_per_turn[row.wait]]
        writer.writerow(map(_csv_cell, cells))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel guesses a code page.


def _csv_cell(value: object) -> object:
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return f"{value:.6g}" if isinstance(value, float) else value


def workbook_bytes(table: CooldownTable) -> bytes:
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _Writer(book, table).write()
    return file.getvalue()


class _Writer:
    """Each formula is stored with its value, for viewers that do not calculate."""

    def __init__(self, book: Any, table: CooldownTable) -> None:
        self._book, self._table = book, table
        self._sheet, self._lines = book.add_worksheet(_SHEET), book.add_worksheet(_LINES)
        self._rows = dict(enumerate(table.abilities, _HEAD_ROW + 1))

    def write(self) -> None:
        self._lay_out()
        self._settings()
        for number, row in self._rows.items():
            self._ability(number, row)
        self._lines.write_row(0, 0, ["Wait", "Turns", "Seconds"], self._style(bold=True))
        fitted = [wait for wait in WAITS if any(r.wait == wait for r in self._rows.values())]
        for index, wait in enumerate(fitted):
            self._sheet.insert_chart(2 + 18 * index, 10, self._chart(wait, 2 + 2 * index))

    def _style(self, **properties: object) -> Any:
        return self._book.add_format(properties)

    def _lay_out(self) -> None:
        sheet = self._sheet
        sheet.hide_gridlines(2)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
        for column, width in enumerate((16, 24, 10, 10, 9, 10, 13, 16, 17, 3)):
            sheet.set_column(column, column, width)
        title = f"Cooldowns: {self._table.roster}"
        sheet.write_string("A1", title, self._style(bold=True, font_size=15))
        advice = "Change a shaded cell, and the fit, the suggestions and the charts follow."
        sheet.write_string("A2", advice, self._style(font_color=palette.MUTED))
        for column, (key, heading) in enumerate(_COLUMNS.items()):
            align = "right" if key.endswith(("turns", "seconds")) else "left"
            look = {"bg_color": palette.INK, "font_color": palette.PAPER, "align": align}
            style = self._style(bold=True, indent=int(key == "outlier"), **look)
            sheet.write_string(_HEAD_ROW - 1, column, heading, style)
        flagged = self._style(bold=True, font_color=palette.ACCENT)
        first = _HEAD_ROW + 1
        rule = {"type": "formula", "criteria": f'=$I{first}<>""', "format": flagged}
        sheet.conditional_format(f"A{first}:I{max(self._rows)}", rule)

    def _settings(self) -> None:
        waits, turns, seconds = (f"{c}{_HEAD_ROW + 1}:{c}{max(self._rows)}" for c in "DEF")
        for wait, number in _FIT_ROWS.items():
            self._sheet.write_string(f"A{number}", f"Seconds that a turn of {wait} stands for")
            counts = f'({waits}="{wait}")*({turns}>1)*ISNUMBER({seconds})'
            self._sheet.write_array_formula(
                f"C{number}:C{number}",
                f'{{=IFERROR(MEDIAN(IF({counts},{seconds}/{turns},"")),"")}}',
                self._style(bold=True, num_format="0.00"),
                self._table.seconds_per_turn[wait] or "",
            )
        self._sheet.write_string(f"A{_TOLERANCE_ROW}", "An outlier is off by more than")
        style = self._style(bg_color=palette.PANEL, num_format="0%")
        self._sheet.write_number(f"C{_TOLERANCE_ROW}", self._table.tolerance, style)

    def _ability(self, n: int, row: AbilityWait) -> None:
        ruled = {"bottom": 1, "bottom_color": palette.RULE}
        for column, key in enumerate(("character", "ability", "slot", "wait")):
            self._sheet.write_string(
                n - 1, column, getattr(row, key), self._style(num_format="@", **ruled)
            )
        typed = self._style(bg_color=palette.PANEL, **ruled)
        self._sheet.write_row(f"E{n}", [row.turns, row.seconds], typed)
        fit = f"$C${_FIT_ROWS[row.wait]}"
        far = f"ROUND(ABS(G{n}/MAX(1,E{n})-1),{DIGITS})>$C${_TOLERANCE_ROW}"
        verdict = (
            f'IF(AND(H{n}<>MAX(1,E{n}),{far}),IF(E{n}<H{n},"too few turns","too many turns"),"")'
        )
        formulas: dict[str, tuple[str, dict[str, object]]] = {
            "fitted_turns": (
                f'=IF(COUNT(F{n},{fit})=2,ROUND(F{n}/{fit},{DIGITS}),"")',
                {"num_format": "0.0"},
            ),
            "suggested_turns": (f'=IF(G{n}="","",MAX(1,ROUND(G{n},0)))', {}),
            "outlier": (f'=IF(G{n}="","",{verdict})', {"indent": 1}),
        }
        for column, (key, (formula, look)) in enumerate(formulas.items(), 6):
            value = "" if getattr(row, key) is None else getattr(row, key)
            self._sheet.write_formula(n - 1, column, formula, self._style(**look, **ruled), value)

    def _chart(self, wait: str, line_row: int) -> Any:
        rows = {n: row for n, row in self._rows.items() if row.wait == wait}
        turns, seconds = (f"{_SHEET}!${c}${min(rows)}:${c}${max(rows)}" for c in "EF")
        self._fitted_line(wait, line_row, turns, max(row.turns for row in rows.values()) + 1)
        chart = self._book.add_chart({"type": "scatter"})
        xs, ys = (f"='{_LINES}'!${c}${line_row}:${c}${line_row + 1}" for c in "BC")
        line = {"line": {"color": palette.MUTED, "width": 1.25}, "marker": {"type": "none"}}
        chart.add_series({"name": "Fit", "categories": xs, "values": ys, **line})
        colour = {"color": palette.TEAMS[1]}
        marker = {"type": "circle", "size": 7, "fill": colour, "border": colour}
        points = {"name": "Abilities", "categories": f"={turns}", "values": f"={seconds}"}
        chart.add_series({**points, "marker": marker, "data_labels": _labels(rows)})
        chart.set_title({"name": f"{wait.capitalize()}s", "name_font": {"size": 12}})
        grid = {"min": 0, "major_gridlines": {"visible": True, "line": {"color": palette.PANEL}}}
        chart.set_x_axis({"name": "Turns on the table", **grid})
        chart.set_y_axis({"name": "Seconds in the digital game", **grid})
        chart.set_legend({"position": "bottom"})
        chart.set_size({"width": 560, "height": 345})
        return chart

    def _fitted_line(self, wait: str, n: int, turns: str, longest: int) -> None:
        """Its two ends, on rows `n` and `n + 1` of the second sheet."""
        self._lines.write_row(f"A{n}", [wait, 0, 0])
        self._lines.write_string(f"A{n + 1}", wait)
        self._lines.write_formula(f"B{n + 1}", f"=MAX({turns})+1", None, longest)
        seconds = longest * (self._table.seconds_per_turn[wait] or 0)
        formula = f"=B{n + 1}*N({_SHEET}!$C${_FIT_ROWS[wait]})"
        self._lines.write_formula(f"C{n + 1}", formula, None, seconds)


def _labels(rows: dict[int, AbilityWait]) -> dict[str, object]:
    """The outliers' names. A word joiner keeps one like `Boom!A1` from being a cell reference."""
    custom = [
        {"value": row.ability.replace("!", "!\u2060")} if row.outlier else {"delete": True}
        for row in rows.values()
    ]
    return {"value": True, "position": "left", "font": {"size": 9}, "custom": custom}
