"""Finding a small edit that evens a map. `search.py` reads as its stages."""
