"""What the page can do to a map. Each action turns what was pointed at into edits."""

from mapkit.editor.actions import evidence, painting, shapes
from mapkit.editor.actions.registry import perform

__all__ = ["evidence", "painting", "perform", "shapes"]
