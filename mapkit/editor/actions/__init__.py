"""What the page can do to a map. Each action turns what was pointed at into edits."""

from mapkit.editor.actions import (
    blocking_out,
    camera,
    characters,
    clues,
    evidence,
    level,
    matches,
    painting,
    panels,
    shapes,
    stages,
    terrain,
    theme,
)
from mapkit.editor.actions.registry import perform

__all__ = [
    "blocking_out",
    "camera",
    "characters",
    "clues",
    "evidence",
    "level",
    "matches",
    "painting",
    "panels",
    "perform",
    "shapes",
    "stages",
    "terrain",
    "theme",
]
