"""Balance while the designer draws. `background.py` runs the other modules in processes."""
