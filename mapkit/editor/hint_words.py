"""Each piece of advice in the words of the page's own tools. What is not here is left unsaid."""

from mapkit.hints import reword

PAGE_WORDS = {
    "add-file": "drop one on the page",
    "add-link": "add a link",
    "block-border": "make the border red",
    "board-size": "the picture",
    "budget-would-help": (
        "A limit of {most} a region, under Fewer zones, would give up some pairs for a board "
        "that is easier to read."
    ),
    "change-hex-table": "place or lift a Spire",
    "check-heightmap": "line the heightmap up, and check No ground",
    "check-nodata": "check No ground",
    "compare-hex-rules": "the Line rule has no such pairs",
    "copy-file-in": "drop the file on the page",
    "derive": "press Derive",
    "derive-from-geometry": "As an overhead view, Derive works it out from the level.",
    "derive-or-expect": "press Derive, or keep the pair as it is with the Sight tool",
    "derive-or-lock-crossing": "Derive makes it {colour}; or lock it to keep it",
    "derive-or-lock-elevation": "press Derive, or lock it to keep it",
    "derive-or-number": "press Derive, or paint them with Zones",
    "derive-renumbers": "Derive renumbers the zones to suit",
    "derive-with-budget": "allow {most} a region under Fewer zones",
    "derive-without-sight": "make it a perspective still",
    "drop-zones-or-vision-loss": "remove the zones, or the Vision Loss mark",
    "give-anchors": "line it up by matching points",
    "give-doorposts": "drag along a wall, from doorpost to doorpost",
    "give-more-corners": "click at least three corners",
    "give-more-points": "click along it, then press Enter",
    "give-width": "type a width such as 800mm",
    "import-in-place": "start another map",
    "keep-width": "type {width} under Width.",
    "levels-are-heights": "move the levels to where the heights are",
    "list-rules": "take it out of the map file",
    "lock-border": "lock the border",
    "lock-whole": "lock it to keep it whole",
    "make-hex-board": "make one on the start page",
    "make-link": "make it a link",
    "make-map": "drop a screenshot on the page",
    "mark-vision-loss": "mark it Vision Loss",
    "print-narrower": "print it narrower, or on sheets",
    "print-smaller": "print it narrower, on larger paper, or as a poster",
    "put-over": "draw it with the pen set to Over",
    "renew-anchors": "clear the matching points first",
    "repack-drops-sight": "Renumber to the fewest drops sight before it invents any.",
    "room-for-pins": "print it wider, or use smaller pins",
    "say-who-sees": "Use the Sight tool to say who sees whom",
    "set-and-lock-elevation": "paint the elevation",
    "set-tolerance": "count outlines within {pixels} px as touching",
    "trace-from": "trace from {source}",
    "trace-in-place": "trace again to replace them",
    "trace-no-hexes": "trace a map that is not a hex board",
    "unmet-expectation": "what was expected of it is not met",
    "use-line-rule": "use the Line rule",
    "use-pins": "for players' pins, choose Pins",
    "use-poster": "print it as a poster",
    "use-sheets": "choose a paper such as A4",
    "wider-print": "a greater print width makes room",
    "zero-is-nodata": "type 0 under No ground",
}


def for_the_page(text: str) -> str:
    return reword(text, PAGE_WORDS)
