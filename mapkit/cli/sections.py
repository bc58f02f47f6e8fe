"""Showing a balance report as text."""

from collections.abc import Iterable

from mapkit.cli.show import result, result_line, result_table
from mapkit.render.report_parts import Section


def show_sections(title: str, sections: Iterable[Section]) -> None:
    result_line(title)
    for section in sections:
        result("")
        result_line(f"== {section.title} ==")
        for sentence in section.notes:
            result_line(sentence)
        if section.rows:
            result_table(section.head, section.rows)
