"""Draws Dry Gulch, the example level: `python -m scripts.dry_gulch`.

`level` describes the place, in metres. Its picture, its heightmap and the first draft of its map
file are all made from that, so they agree.
"""
