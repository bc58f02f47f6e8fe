"""Publishing a map for players who are not in the room: as a web page, or on a virtual table."""

import hashlib
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlsplit

from mapkit.api.components import game_if_any, with_whole_picture
from mapkit.errors import MapkitError
from mapkit.files.disk import write_bytes
from mapkit.files.document import Document
from mapkit.files.workspace import Where, check_output
from mapkit.model.papers import POSTER
from mapkit.progress import Progress
from mapkit.render import fonts, printing
from mapkit.render.components import Components
from mapkit.render.kit.cautions import game_cautions
from mapkit.render.print_warnings import screen_cautions
from mapkit.render.tabletop.pictures import draw_pictures
from mapkit.render.tabletop.save import DICE, save_file
from mapkit.render.web.page import check_size, web_page


def write_web_page(
    document: Document, path: Path, roster: Where | None, progress: Progress
) -> list[str]:
    """Returns the warnings."""
    check_size(document.board)
    with fonts.using(document.board.print.font):
        parts, warnings = _for_a_screen(document, roster, progress)
        write_bytes(path, web_page(parts))
    return warnings


def write_tabletop(
    document: Document, folder: Path, url: str | None, roster: Where | None, progress: Progress
) -> list[str]:
    """The save is named after the map. Without a `url` it names the pictures where they lie."""
    if folder.is_file():
        raise MapkitError(
            "a virtual table needs a folder, and this is a file", "name a folder", file=folder
        )
    if url is not None and not _is_web_address(url):
        raise MapkitError(
            f'"{url}" is not a web address', 'write it like "https://example.com/my-game/"'
        )
    with fonts.using(document.board.print.font):
        parts, warnings = _for_a_screen(document, roster, progress)
        progress("Drawing pictures", 0, 1)
        pictures = draw_pictures(parts)

        def address(name: str) -> str:
            if url is None:
                # The program takes what follows as a path, and does not decode it.
                return "file:///" + (folder / name).as_posix().lstrip("/")
            # It keeps what it has fetched by its address, so a changed picture needs a new one.
            return (
                f"{url.rstrip('/')}/{name}?v={hashlib.sha256(pictures.files[name]).hexdigest()[:8]}"
            )

        files = pictures.files | {f"{document.path.stem}.json": save_file(parts, pictures, address)}
    for name in files:
        check_output(folder / name, document.board)
    for name, content in files.items():
        write_bytes(folder / name, content)
    if parts.game and parts.game.rules.die not in DICE:
        warnings.append(f"Tabletop Simulator has no d{parts.game.rules.die}, so the save has none")
    return warnings


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.netloc) and not set(url) & set("?# ")


def _for_a_screen(
    document: Document, roster: Where | None, progress: Progress
) -> tuple[Components, list[str]]:
    """A screen has no seams for the labels to keep off."""
    game, warnings = game_if_any(document.board, roster, needed=False, with_kit=True)
    board = with_whole_picture(document.board)
    board = replace(board, print=replace(board.print, paper=POSTER))
    plate = printing.plate_of(board, document.title, progress=progress)
    # Finer than this, a picture only makes the file large and a phone slow.
    left, top, right, bottom = plate.drawing.page
    dots, lifted = 4096 / max(right - left, bottom - top), document.board.print.background == "fade"
    parts = Components(
        replace(plate, drawing=replace(plate.drawing, dots=dots, lifted=lifted)), game
    )
    warnings += screen_cautions(parts.plate.drawing, parts.title)
    if game:
        warnings += game_cautions(game, kit=True)
    elif not warnings:
        warnings.append("there are no cards or pieces, since the map has no spawns for two teams")
    return parts, warnings
