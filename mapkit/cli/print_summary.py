"""Saying what was printed."""

from typing import TYPE_CHECKING

from mapkit.cli.show import note, result, warn
from mapkit.errors import counted, listed, shown

if TYPE_CHECKING:
    from mapkit.api.render import Printed


def show_printed(printed: "Printed", *, reprint: bool = False) -> None:
    for warning in printed.warnings:
        warn(warning)
    for remark in printed.notes:
        note(remark)
    if printed.path is None:
        result("No sheet has changed, so nothing was written.")
        return
    made = "{:.0f} × {:.0f} mm".format(*printed.size)
    sheets = f"{counted(len(printed.sheets), 'sheet')} of {printed.paper}"
    if reprint:
        made = f"{sheets} to replace" + (
            f": {listed(printed.sheets, 24)}" if printed.sheets else ""
        )
    elif printed.sheets:
        made += f" on {sheets}"
        made += f", {printed.pages} pages in all" if printed.pages > len(printed.sheets) else ""
    result(f"{shown(printed.path)}: {made}.")
