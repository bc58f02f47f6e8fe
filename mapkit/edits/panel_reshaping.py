"""The names that `public.py` has for the edits of `on_panel.py`."""

from mapkit.edits.on_panel import edit_panel as reshape_panel
from mapkit.edits.on_panel import put_panel_map as put_reshaped_panel

__all__ = ["put_reshaped_panel", "reshape_panel"]
