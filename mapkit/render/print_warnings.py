"""What a designer should know before spending paper on a board."""

import math
from collections.abc import Iterator
from pathlib import Path

from mapkit.errors import counted, listed, shown
from mapkit.files.pictures import board_size, picture_size
from mapkit.geometry.shapes import wider_than
from mapkit.hints import advise
from mapkit.model import OBJECTIVE, Map
from mapkit.model.lengths import length_text
from mapkit.model.theme import USUAL_SYMBOL
from mapkit.render import fonts
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.own_marks import small_jpeg
from mapkit.render.panels.layout import LaidOut, pieces_of
from mapkit.render.scale import PIN_SLACK, pin_width
from mapkit.render.team_room import crowded_places

_LEAST_DPI = 100


def cautions(drawing: BoardScene, title: str) -> list[str]:
    return [*screen_cautions(drawing, title), *_softness(drawing), *_room(drawing)]


def screen_cautions(drawing: BoardScene, title: str) -> list[str]:
    """Those that do not depend on the size of the print."""
    board = drawing.plan.board
    return [
        *(
            f"the {what} {shown(file)} is missing, so the board prints without it"
            for what, files in (("picture", _pictures(board)), ("font", [board.print.font]))
            for file in files
            if file and not file.is_file()
        ),
        *_name_displaced_regions(board),
        *_symbols(board),
        *_letters(drawing, title),
    ]


def width_notes(drawing: BoardScene) -> Iterator[str]:
    """Why the board is not the size that the designer may expect."""
    plan = drawing.plan
    settings, width = plan.board.print, length_text(plan.frame[2])
    if not settings.width and plan.board.regions:
        yield (
            f"The map gives no width, so this is the smallest that suits a {settings.pin:g} mm "
            "pin. To keep it, so that reprints match, " + advise("keep-width", width=width)
        )
    if drawing.pieces:
        yield f"The width of {width} is the main picture's. Every panel prints at that scale."
    elif drawing.page[2] - drawing.page[0] > plan.frame[2]:
        yield (
            "Something lies outside "
            + advise("board-size")
            + f", so the board prints wider than {width}."
        )
    elif (inked := drawing.extent[2] - drawing.extent[0]) < plan.frame[2]:
        yield (
            f"The width of {width} is that of "
            + advise("board-size")
            + f". The board covers {inked:,.0f} mm of it, and the rest is blank."
        )


def _pictures(board: Map) -> dict[Path, tuple[float, float]]:
    """Each picture that prints, with its size in the map's pixels."""
    sizes = {one.picture: one.size for one in pieces_of(board).values()}
    sizes = sizes or {board.picture: board_size(board)}
    return {file: size for file, size in sizes.items() if file and board.print.background != "none"}


def _softness(drawing: BoardScene) -> Iterator[str]:
    plan, dpi = drawing.plan, math.inf
    for picture, size in _pictures(plan.board).items():
        if picture.is_file():
            pixels = min(a / b for a, b in zip(picture_size(picture), size, strict=True))
            dpi = min(dpi, pixels / plan.scale * 25.4)
    if dpi < _LEAST_DPI:
        widest = int(plan.frame[2] * dpi / _LEAST_DPI)
        narrower = (
            f", or a width of {widest} mm or less" if widest >= pin_width(plan.source) else ""
        )
        yield (
            f"the picture is {int(dpi)} dpi at this size, below {_LEAST_DPI}, and will look soft\n"
            f"  lines and text stay sharp; use a larger picture{narrower}"
        )


def _name_displaced_regions(board: Map) -> Iterator[str]:
    for id_ in board.displaced if isinstance(board, LaidOut) else ():
        yield f'"{board.panels[id_].title}" was placed on another panel, so it prints elsewhere'


def unprinted_tag_notes(board: Map) -> Iterator[str]:
    """One note for all the tags that nothing on the board shows."""
    tags = {tag for region in board.regions.values() for tag in region.tags}
    if silent := sorted(tags - {OBJECTIVE, *board.marks}):
        named = listed(f'"{tag}"' for tag in silent)
        told = f"The tags {named} print" if silent[1:] else f"The tag {named} prints"
        yield f"{told} nothing. " + advise("add-mark", tag=silent[0])


def _symbols(board: Map) -> Iterator[str]:
    for mark in board.marks_in_use:
        if isinstance(mark.symbol, Path) and not small_jpeg(mark.symbol):
            yield (
                f"the symbol {shown(mark.symbol)} is missing or cannot be read, so "
                f'"{mark.title}" prints as a {USUAL_SYMBOL}'
            )


def _letters(drawing: BoardScene, title: str) -> Iterator[str]:
    board = drawing.plan.board
    typed = [title, board.credit or "", *board.spawns, *(r.title for r in board.regions.values())]
    typed += board.zone_names.values()
    typed += map(board.team_title, board.spawns)
    typed += [text for mark in board.marks_in_use for text in (mark.title, mark.text or "")]
    typed += [text for rule in board.house_rules for text in (rule.name or "", rule.text)]
    typed += [stage.name or "" for stage in board.stages]
    typed += [panel.title for panel in board.panels.values()]
    lacking = {text: found for text in typed if (found := fonts.missing_glyphs(text))}
    if lacking and drawing.labels:
        characters = sorted({character for found in lacking.values() for character in found})
        named = listed(f"{character} (U+{ord(character):04X})" for character in characters)
        texts = listed(f'"{text[:40]}"' for text in lacking)
        yield f"no font has {named}, so {texts} will print with a box instead\n  " + advise(
            "name-font"
        )


def _room(drawing: BoardScene) -> Iterator[str]:
    plan = drawing.plan
    regions, pin = plan.board.regions, plan.board.print.pin
    if not regions:
        yield "the map has no regions yet"
    if not drawing.labels:
        return
    tight = [
        regions[id_].title
        for id_, shape in plan.shapes.items()
        if "pin-does-not-fit" not in (*regions[id_].ignore, *plan.board.lint.ignore)
        and (shape.is_empty or not wider_than(shape, pin * PIN_SLACK))
    ]
    if tight:
        count = counted(len(tight), "region")
        yield f"the {pin:g} mm pin does not fit in {count}: {listed(tight, 5)}"
    for crowding in crowded_places(plan.board, pin / plan.scale):
        yield f"{crowding.describe(plan.board)}\n  print the board wider"
    if unplaced := drawing.labelling.unplaced:
        names = listed((regions[id_].title for id_ in unplaced), 5)
        yield f"there is no room anywhere near {names} for a label\n  print the board wider"
