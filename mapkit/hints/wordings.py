"""The words for each piece of advice."""

from typing import NamedTuple


class Wording(NamedTuple):
    """One piece of advice for each reader. Each may have a `{field}` for any of its values.

    With no `python`, a script gets the terminal's words. With no `page`, the editor says nothing.
    """

    terminal: str
    python: str | None = None
    page: str = ""


WORDINGS = {
    "accept-lifts": Wording(
        "see the links with `mapkit lint --select needs-lift`, and add them with --fix "
        "--unsafe-fixes",
        python="the `needs-lift` findings of `lint_maps` each have a link as their fix",
        page="accept the links that the checks offer",
    ),
    "add-file": Wording(
        "add one with `mapkit import {what}`",
        python="add one with `import_{what}`",
        page="drop one on the page",
    ),
    "add-link": Wording("add a [[links]] entry", page="add a link"),
    "add-mark": Wording(
        "To print one, give it a table such as [marks.{tag}], with a name and a symbol."
    ),
    "add-panel": Wording(
        "add a [panels.{panel}] table, or correct the id", page="move it to one of the panels"
    ),
    "block-border": Wording("use a [[borders]] entry", page="make the border red"),
    "board-size": Wording("the map's `size`", page="the picture"),
    "budget-would-help": Wording(
        ("`--max-per-region {most}` would give up some pairs for a board that is easier to read."),
        python=(
            "max_per_region={most} would give up some pairs for a board that is easier to read."
        ),
        page=(
            "A limit of {most} a region, under Fewer zones in the Zones tool (Z), would give "
            "up some pairs for a board that is easier to read."
        ),
    ),
    "change-hex-table": Wording("change its [hex] table", page="place or lift a Spire"),
    "check-heightmap": Wording(
        "check the heightmap's anchors and nodata",
        page="line the heightmap up, and check No ground",
    ),
    "check-nodata": Wording("check --nodata", python="check `nodata`", page="check No ground"),
    "check-option": Wording("check --{option}", python="check `{option}`"),
    "choose-arena": Wording(
        "trace one with --arena N, or make each a map with --arena each",
        python="trace one with arena=N, or make each a map with `split_arenas`",
        page="choose one, or make each a map",
    ),
    "choose-layer": Wording("choose them with --layer", python="choose them with `layers`"),
    "choose-round": Wording(
        "choose one with --round N", python="choose one with `round`", page="choose a round"
    ),
    "choose-shapes": Wording(
        "choose some with --layer or --match", python="choose some with `layers` or `match`"
    ),
    "compare-hex-rules": Wording(
        'see them with `mapkit hex compare`; sight = "line" has no such pairs',
        python='see them with `compare_hex_rules`; sight = "line" has no such pairs',
        page="the Line rule has no such pairs",
    ),
    "copy-file-in": Wording(
        "copy it in with `mapkit import`",
        python="copy it into the workspace",
        page="drop the file on the page",
    ),
    "correct-raw-samples": Wording(
        "; if the heights are wrong, give --sample-type and --byte-order",
        python="; if the heights are wrong, give `sample_type` and `byte_order`",
    ),
    "derive": Wording("run `mapkit derive`", python="call `derive_map`", page="press Derive"),
    "derive-from-geometry": Wording(
        "`--from geometry` works it out from the level.",
        python='sight_from="geometry" works it out from the level.',
        page="As an overhead view, Derive works it out from the level.",
    ),
    "derive-ledges": Wording(
        "run `mapkit derive --ledges`",
        python="call `derive_map` with ledges=True",
        page="switch on “Walls and ledges colour borders” in the Elevation tool (E)",
    ),
    "derive-or-expect": Wording(
        "run `mapkit derive`, or say that it is meant in an [[expect]] entry",
        python="call `derive_map`, or say that it is meant in an [[expect]] entry",
        page="press Derive, or keep the pair as it is with the Sight tool",
    ),
    "derive-or-keep-guess": Wording(
        "`mapkit derive` shuts it; or keep it by deleting its key `guessed`",
        python="`derive_map` shuts it; or keep it by deleting its key `guessed`",
        page="Derive shuts it; or paint it black to keep it",
    ),
    "derive-or-lock-crossing": Wording(
        '`mapkit derive` makes it {colour}; or keep it with locked = ["crossing"]',
        python='`derive_map` makes it {colour}; or keep it with locked = ["crossing"]',
        page="Derive makes it {colour}; or lock it to keep it",
    ),
    "derive-or-lock-elevation": Wording(
        'run `mapkit derive`, or keep it with locked = ["elevation"]',
        python='call `derive_map`, or keep it with locked = ["elevation"]',
        page="press Derive, or lock it to keep it",
    ),
    "derive-or-number": Wording(
        "run `mapkit derive`, or number them in `mapkit edit`",
        python="call `derive_map`, or give each region its `zones`",
        page="press Derive, or paint them with Zones",
    ),
    "derive-renumbers": Wording(
        "`mapkit derive` renumbers the zones to suit",
        python="`derive_map` renumbers the zones to suit",
        page="Derive renumbers the zones to suit",
    ),
    "derive-with-budget": Wording(
        "run `mapkit derive --max-per-region {most}`",
        python="call `derive_map` with max_per_region={most}",
        page="allow {most} a region under Fewer zones, in the Zones tool (Z)",
    ),
    "derive-without-sight": Wording(
        'set from = "zones" in [sight] and derive `--only elevation,borders`',
        python='call `derive_map` with only=["elevation", "borders"]',
        page="make it a perspective still",
    ),
    "derive-zones-too": Wording(
        "add zones to `--only`, or leave those options out",
        python='add "zones" to `only`, or leave those arguments out',
    ),
    "describe-raw": Wording(
        "give its --size WIDTH,HEIGHT, and its --sample-type if you know it",
        python="give its `size`, and its `sample_type` if you know it",
        page="export it as a 16-bit grey PNG or a TIFF, which says its own size",
    ),
    "dpi-for-png": Wording(
        "give --dpi 1 or more, with -o FILE.png",
        python="give a `dpi` of 1 or more, with an `output` that ends in .png",
    ),
    "draw-cover": Wording(
        "draw cover and paint elevations in `mapkit edit`",
        python="draw cover with `edits.draw_wall`, and give regions their `elevation`",
        page="loop rocks and buildings with Cover (Shift+W), and paint high ground (E)",
    ),
    "draw-pit": Wording(
        'cover it with a [pits] entry, or set outside = "open" in [sight]',
        page="draw a Pit (T) over it",
    ),
    "drop-zones-or-vision-loss": Wording(
        "remove the zones, or vision_loss", page="remove the zones, or the Vision Loss mark"
    ),
    "flip-heightmap": Wording(
        "; --flip vertical turns it over",
        python='; flip="vertical" turns it over',
        page="; the Heightmap tool can flip it",
    ),
    "give-anchors": Wording(
        "give --anchor twice", python="give two `anchors`", page="line it up by matching points"
    ),
    "give-doorposts": Wording(
        "give two points on a wall, one at each doorpost",
        page="drag along a wall, from doorpost to doorpost",
    ),
    "give-more-corners": Wording(
        "give at least three corners", page="click at least three corners"
    ),
    "give-more-points": Wording(
        "give two or more points along it", page="click along it, then press Enter"
    ),
    "give-width": Wording(
        'give a --width such as "800mm", and check the map\'s `size`',
        python='give a `width` such as "800mm", and check the map\'s `size`',
        page="type a width such as 800mm",
    ),
    "import": Wording("use `mapkit import {what}`", python="use `import_{what}`"),
    "import-and-trace": Wording(
        "bring it in with `mapkit import picture`; `mapkit trace` then finds its regions",
        python="bring it in with `import_picture`; `trace_map` then finds its regions",
    ),
    "import-in-place": Wording(
        "use --replace, which `mapkit undo` can take back, or name another map",
        python="pass replace=True, or give another map",
        page="start another map",
    ),
    "import-level": Wording(
        "import it with `mapkit import level`",
        python="call `import_level`",
        page="drop the 3D level on the page",
    ),
    "keep-overlaps": Wording(
        "; if they are floors above or below, use --keep-overlaps",
        python="; if they are floors above or below, pass keep_overlaps=True",
    ),
    "keep-width": Wording(
        'put this under [print] in the map file:\n  width = "{width}"',
        page="type {width} under Width.",
    ),
    "layer-option": Wording("--layer", python="`layers`", page="importing by layer"),
    "leave-out": Wording("leave out --{option}", python="leave out `{option}`"),
    "line-up-match": Wording(
        "drag it into place with the Match tool of `mapkit edit`, or give anchors with "
        "`mapkit import match --anchor`",
        python="give `import_match` the `anchors` that line it up",
        page="drag it into place with the Match tool",
    ),
    "leave-out-parts": Wording(
        "leave that out with --without NAME",
        python="name that in `without`",
        page="name that under Leave out, in the 3D level tool",
    ),
    "leave-out-raw-options": Wording(
        "leave out --size, --sample-type and --byte-order",
        python="leave out `size`, `sample_type` and `byte_order`",
    ),
    "levels-are-heights": Wording(
        "--levels are heights, after --scale and --offset",
        python="`levels` are heights, after `scale` and `offset`",
        page="move the levels to where the heights are",
    ),
    "lint-says-why": Wording(
        "`mapkit lint` says why.", python="`lint_maps` says why.", page="the findings say why."
    ),
    "list-rules": Wording(
        "`mapkit rule` lists the rules",
        python="the manual's page of rules lists them",
        page="take it out of the map file",
    ),
    "lock-border": Wording('give the border locked = ["crossing"]', page="lock the border"),
    "lock-whole": Wording(
        'keep it whole with locked = ["elevation"]', page="lock it to keep it whole"
    ),
    "lower-dpi": Wording("lower --dpi", python="lower `dpi`"),
    "make-example": Wording(
        "name a map, or start with `mapkit init --example`",
        python="name a map, or start with `init_workspace(example=True)`",
    ),
    "make-hex-board": Wording(
        "make one with `mapkit hex new`",
        python="make one with `new_hex_map`",
        page="make one on the start page",
    ),
    "make-link": Wording("make it a [[links]] entry", page="make it a link"),
    "make-map": Wording(
        "make one with `mapkit import`",
        python="make one with `import_picture`",
        page="drop a screenshot on the page",
    ),
    "mark-spawns": Wording(
        'give one region spawn = "attack" and another spawn = "defend"',
        page="mark a spawn for each of two teams",
    ),
    "mark-vision-loss": Wording("set vision_loss = true", page="mark it Vision Loss"),
    "match-option": Wording("--match", python="`match`", page="by name"),
    "name-from": Wording(
        "; --name-from would take {columns}", python="; `name_from` would take {columns}"
    ),
    "name-font": Wording(
        "name a font that has them, as `font` under [print]",
        page="name a font that has them in the map file",
    ),
    "print-instead": Wording(
        "`mapkit render` makes PDF, SVG and PNG", python="`render_map` makes PDF, SVG and PNG"
    ),
    "print-kit": Wording(
        "add --kit, or leave out --roster", python="pass kit=True, or leave out `roster`"
    ),
    "print-narrower": Wording(
        "print it narrower with --width, or on sheets",
        python="give a smaller `width`, or print on sheets",
        page="print it narrower, or on sheets",
    ),
    "print-smaller": Wording(
        "print it narrower with --width, on larger paper, or with --paper poster",
        python='give a smaller `width`, larger `paper`, or paper="poster"',
        page="print it narrower, on larger paper, or as a poster",
    ),
    "put-over": Wording(
        'give it over = ["the_lower_one"]', page="draw it with the pen set to Over"
    ),
    "release-pairs": Wording(
        "To follow the level, take out that `locked` or [[expect]] entry.",
        page="The Sight tool lists these pairs, and releases them.",
    ),
    "remove-expectation": Wording(
        "change one side of that; nothing was written",
        page="remove the expectation with the Sight tool",
    ),
    "renew-anchors": Wording(
        "give new ones with --anchor, or delete them from the map file",
        python="give new `anchors`, or take them out of the map",
        page="clear the matching points first",
    ),
    "room-for-pins": Wording(
        "raise [print] width or lower [print] pin", page="print it wider, or use smaller pins"
    ),
    "say-unit": Wording(
        "give --unit: cm for Unreal, 0.03125 for Quake, or 1 if that is right",
        python='pass unit="cm" for Unreal, 0.03125 for Quake, or 1 if that is right',
        page="choose the size of a unit",
    ),
    "say-up": Wording(
        "give --up {likely}, or --up {assumed} if that is right",
        python='pass up="{likely}", or up="{assumed}" if that is right',
        page="choose which way is up",
    ),
    "say-who-sees": Wording(
        "Use [[expect]] to say who sees whom", page="Use the Sight tool to say who sees whom"
    ),
    "see-level-drift": Wording(
        "`mapkit lint` shows what no longer fits, and `mapkit derive` mends it",
        python="`lint_maps` shows what no longer fits, and `derive_map` mends it",
        page="the findings show where they differ from this level, and Derive mends that",
    ),
    "separate-views": Wording(
        "; or give --separate, to lay them side by side as panels",
        python="; or pass separate=True, to lay them side by side as panels",
    ),
    "set-and-lock-elevation": Wording(
        'set the elevation and add locked = ["elevation"]', page="paint the elevation"
    ),
    "set-tolerance": Wording(
        "set tolerance = {pixels}", page="count outlines within {pixels} px as touching"
    ),
    "make-underpass": Wording(
        "add it with --underpass {way}",
        python="add it with underpasses=[({way})]",
        page="click it with the Underpass tool",
    ),
    "point-at-line": Wording(
        "give X,Y on the middle of a line that stands out from the ground",
        page="click on the middle of a line that stands out from the ground",
    ),
    "point-at-wall": Wording(
        "if it draws them another way, point at one with --wall-at X,Y; or draw them in the editor",
        python='if it draws them another way, point at one with clues=[("wall", x, y)]',
        page="if it draws them another way, click one with the Correct tool; or draw cover",
    ),
    "trace-from": Wording(
        "use --from {source}", python='use source="{source}"', page="trace from {source}"
    ),
    "trace-in-place": Wording(
        "use --replace to trace new ones in their place",
        python="pass replace=True to trace new ones in their place",
        page="trace again to replace them",
    ),
    "trace-no-hexes": Wording(
        "trace a map that has no [hex]", page="trace a map that is not a hex board"
    ),
    "share-a-zone": Wording(
        "give them a zone in common, or say that it is meant in an [[expect]] entry",
        page="give them a zone in common",
    ),
    "use-match": Wording(
        "`mapkit derive` takes its heights, ways and sight; tracing again first also makes the "
        "regions follow its floors",
        python="`derive_map` takes its heights, ways and sight; tracing again first also makes "
        "the regions follow its floors",
        page="Derive takes its heights, ways and sight; tracing again first also makes the "
        "regions follow its floors",
    ),
    "trace-walls": Wording(
        "add them with `mapkit trace --walls`",
        python="add them with walls=True",
        page="read them with the Wall tool (W)",
    ),
    "unmet-expectation": Wording(
        "that part of [[expect]] is not met", page="what was expected of it is not met"
    ),
    "use-line-rule": Wording('set sight = "line"', page="use the Line rule"),
    "use-pins": Wording(
        "for players' pins, use --pins",
        python="for players' pins, pass pins=True",
        page="for players' pins, choose Pins",
    ),
    "use-poster": Wording(
        "add --paper poster, --board or --kit",
        python='pass paper="poster", `board` or kit=True',
        page="print a poster, a shop's board or cards",
    ),
    "use-sheets": Wording(
        "print to a PDF, with a --paper such as A4",
        python='print to a PDF, with a `paper` such as "A4"',
        page="choose a paper such as A4",
    ),
    "wider-print": Wording(
        "a greater [print] width makes room", page="a greater print width makes room"
    ),
    "zero-is-nodata": Wording(
        "import with --nodata 0", python="import with nodata=0", page="type 0 under No ground"
    ),
}
