"""Showing a balance report as text."""

from collections.abc import Iterable

from mapkit.cli.show import result, result_table
from mapkit.render.report_parts import Section


def show_sections(title: str, sections: Iterable[Section]) -> None:
    result(title)
    for section in sections:
        result(f"\n== {section.title} ==")
        for sentence in section.notes:
            result(sentence)
        if section.rows:
            result_table(section.head, section.rows)
