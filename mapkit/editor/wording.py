"""Advice that is written for a terminal or a text editor, in the words of the page's own tools."""

import re

_PHRASES = {
    r"`mapkit derive`, or number them in `mapkit edit`": "Derive, or paint them with Zones",
    r"run `mapkit derive --max-per-region (\d+)`": r"allow \1 a region under Fewer zones",
    r"`--max-per-region (\d+)`": r"A limit of \1 a region, under Fewer zones,",
    r"`mapkit derive`": "Derive",
    r"\brun Derive": "press Derive",
    r"set vision_loss = true": "mark it Vision Loss",
    r"or vision_loss\b": "or the Vision Loss mark",
    r"keep it( whole)? with locked = \[.\w+.\]": r"lock it to keep it\1",
    r"give the border locked = \[.crossing.\]": "lock the border",
    r"check its anchors and nodata, or .*": "line the heightmap up, or paint the elevation",
    r"check `nodata` and `anchors`": "line the heightmap up, and check No ground",
    r"say that it is meant in an \[\[expect\]\] entry": "flip the pair twice with Sight to keep it",
    r"Use \[\[expect\]\]": "Use the Sight tool",
    r"(make it|add) a \[\[links\]\] entry": r"\1 a link",
    r"use a \[\[borders\]\] entry": "make the border red",
    r"give it `over`": "draw it with the pen set to Over",
    r"see them with `mapkit hex compare`; sight = .line.": "the Line rule",
    r"set sight = .line.": "use the Line rule",
    r"set tolerance = ([\d.]+)": r"count outlines within \1 px as touching",
    r"set from = .zones. in \[sight\].*": "make it a perspective still",
    r"`--from geometry`": "As an overhead view, Derive",
    r"--from colours": "Colours",
    r"--from lines": "Lines",
    r"--from heightmap": "Heights",
    r"\[print\] (width|pin)": r"print \1",
    r"(?s)put this under \[print\].*width = .(.+).": r"type \1 under Width.",
    r"add one with `mapkit import \w+`": "drop one on the page",
    r"import with --nodata 0": "type 0 under No ground",
    r"give --anchor twice": "line it up by matching points",
    r"the map's (whole )?`size`": r"the \1picture",
    r"; --levels are heights.*": "",
    r"import it with --size": "bring it in with `mapkit import heightmap` and --size",
    r" with --width": "",
    r"with --paper poster": "as a poster",
}


def for_the_page(advice: str) -> str:
    for phrase, instead in _PHRASES.items():
        advice = re.sub(phrase, instead, advice)
    return advice
