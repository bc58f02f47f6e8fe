"""Evidence in, edits out: elevation, crossings, exposure, and the zones that they demand."""
