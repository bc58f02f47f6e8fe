"""Importing a 3D level, or reading the map's own again with other settings."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Text
from mapkit.editor.jobs import report
from mapkit.editor.workspace_bounds import inside, require_in_workspace
from mapkit.files.document import Document
from mapkit.files.level3d.copies import LEVELS
from mapkit.files.workspace import PICTURES, workspace_of
from mapkit.model import Map


def take_level(
    document: Document,
    file: Path | None,
    *,
    up: Literal["y", "z", ""] = "",
    unit: Text = "",
    without: Text | None = None,
    see_through: Text | None = None,
    headroom: float | None = None,
    step: float | None = None,
    slope: float | None = None,
) -> tuple[Map, Sequence[str]]:
    """What is not given is assumed, or stays as the map has it. Commas part the names."""
    from mapkit.api.level3d import import_level

    workspace = workspace_of(require_in_workspace(document).path)
    for folder in (LEVELS, PICTURES):
        inside(workspace, workspace / folder)
    imported = import_level(
        document,
        file,
        up=up or None,
        unit=unit or None,
        without=_split_names(without),
        see_through=_split_names(see_through),
        headroom=headroom,
        step=step,
        slope=slope,
        progress=report,
    )
    return imported.board, imported.notes


def _split_names(text: str | None) -> list[str] | None:
    return None if text is None else [word.strip() for word in text.split(",")]


@action("the level's settings", mirrored=False)
def level(
    document: Document,
    *,
    up: Literal["y", "z", ""] = "",
    unit: Text = "",
    without: Text | None = None,
    see_through: Text | None = None,
    headroom: float | None = None,
    step: float | None = None,
    slope: float | None = None,
) -> EditResult:
    walker = {"headroom": headroom, "step": step, "slope": slope}
    return take_level(
        document, None, up=up, unit=unit, without=without, see_through=see_through, **walker
    )


@action("the trace", mirrored=False)
def trace_level(
    document: Document, *, count: Annotated[int, Field(ge=1)], replacing: bool = False
) -> EditResult:
    """Unlike any other trace, this is of every storey at once."""
    from mapkit.api.trace import trace_map

    traced = trace_map(
        require_in_workspace(document),
        source="level",
        count=count,
        replace=replacing,
        progress=report,
    )
    return traced.board, traced.notes
