"""Evidence in, edits out: elevation, crossings, exposure, zones and tracing."""
