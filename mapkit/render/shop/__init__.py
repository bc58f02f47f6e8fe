"""The face of a board that a print shop mounts and folds."""
