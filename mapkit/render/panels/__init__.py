"""Where the panels of a board and their titles lie, side by side, before anything is drawn."""
