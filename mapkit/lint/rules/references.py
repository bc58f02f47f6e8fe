"""Rules about what the file names: regions, files and other rules."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from mapkit.edits.regions import change_region, redirect
from mapkit.errors import MapkitError, counted, did_you_mean, nearest_word, shown
from mapkit.files.pictures import picture_size
from mapkit.files.toml.positions import Key
from mapkit.hints import advise
from mapkit.lint.context import Context, pair_tables
from mapkit.lint.finding import Finding, Fix, Severity
from mapkit.lint.registry import all_rules, rule
from mapkit.model import Lint, Map, Stage, pair

_GUESSES = 50
"""Each guess compares an id with every region's, and past this many they are not typos."""


class _Mention(NamedTuple):
    key: Key
    place: str
    beside: str | None = None
    """The region that it is paired with there."""


@rule("unknown-region", Severity.ERROR)
def unknown_region(seen: Context) -> Iterator[Finding]:
    """A border, a link, an expectation, a stage or `over` names a region that does not exist.

    The entry has no effect, so a red border plays as black, or a tunnel is shut. It is a typo, or
    the region was renamed or deleted in a text editor. Each unknown id is reported once.

    **Fix** (unsafe): uses the nearest id if there is one, and otherwise removes the entries.
    """
    board = seen.written
    unknown: dict[str, list[_Mention]] = {}
    covered = board.kind.covered
    for id_, mention in _mentions(board):
        if id_ not in board.regions and (id_ not in covered or mention.key[0] == "mode"):
            unknown.setdefault(id_, []).append(mention)
    for number, (id_, mentions) in enumerate(unknown.items()):
        meant = _guess_region(board, id_, mentions) if number < _GUESSES else None
        beside = [m.beside for m in mentions if m.beside and m.beside in board.regions]
        message = f'{mentions[0].place} names "{id_}", which is not a region'
        if len(mentions) > 1:
            message += f" (and {counted(len(mentions) - 1, 'more entry does', 'more entries do')})"
        hint = f'did you mean "{meant}"?' if meant else "correct the id, or delete the entry"
        if id_ in board.kind.spires:
            hint = f"{id_} is a Spire, where nobody stands"
        yield Finding(
            message,
            hint,
            mentions[0].key,
            tuple(dict.fromkeys(beside)),
            fix=Fix(
                f'write "{meant}"' if meant else f'remove what names "{id_}"',
                partial(redirect, heirs={id_: [meant] if meant else []}),
            ),
            unsettles=tuple(pair(meant, other) for other in beside if meant and other != meant),
        )


def _mentions(board: Map) -> Iterator[tuple[str, _Mention]]:
    for region in board.regions.values():
        for index, id_ in enumerate(region.over):
            yield id_, _Mention(("regions", region.id, "over", index), "`over`", region.id)
    for table, entries in pair_tables(board).items():
        for index, entry in enumerate(entries):
            for id_, other in (entry.between, entry.between[::-1]):
                yield id_, _Mention((table, index, "between"), f"a {table[:-1]}", other)
    for index, expected in enumerate(board.expect):
        yield expected.from_, _Mention(("expect", index, "from"), "an expectation")
        for key, ids in (("sees", expected.sees), ("hidden", expected.hidden)):
            for place, id_ in enumerate(ids):
                yield id_, _Mention(("expect", index, key, place), "an expectation")
    for index, stage in enumerate(board.stages):
        yield from _stage_mentions(stage, ("mode", "stages", index))


def _stage_mentions(stage: Stage, key: Key) -> Iterator[tuple[str, _Mention]]:
    for place, id_ in enumerate(stage.route):
        yield id_, _Mention((*key, "route", place), "a stage's route")
    for team, id_ in stage.spawns.items():
        yield id_, _Mention((*key, "spawns", team), "a stage's spawn")
    for place, two in enumerate(stage.opens):
        yield from ((id_, _Mention((*key, "opens", place), "a stage's door")) for id_ in two)


def _guess_region(board: Map, id_: str, mentions: list[_Mention]) -> str | None:
    """The region with that name, or the nearest id. Hexes' names are all too alike to guess."""
    beside = {mention.beside for mention in mentions}
    ids = {r.id: r.id for r in board.regions.values() if r.id not in beside}
    words = {board.regions[known].title: known for known in ids} | ids
    words = {normalize("NFKC", word): known for word, known in words.items()}
    nearest = nearest_word(normalize("NFKC", id_).strip(), words if board.kind.has_own_ids else ())
    return None if nearest is None else words[nearest]


@rule("missing-file", Severity.ERROR, each_panel=True)
def missing_file(seen: Context) -> Iterator[Finding]:
    """A picture, the heightmap, the 3D level or the font is not there, or cannot be read.

    Paths are relative to the map file. In CI the usual causes are a file that was never committed,
    and one kept in Git LFS that was not fetched. Until the heightmap or the level can be read,
    nothing is compared with it.
    """
    board = seen.board
    if board.picture and seen.picture_error:
        yield _unusable("picture", board.picture, seen.picture_error, ("picture",))
    yield from _unusable_ground(seen)
    for tag, mark in board.marks.items():
        if isinstance(mark.symbol, Path):
            try:
                picture_size(mark.symbol)
            except MapkitError as error:
                yield _unusable("symbol", mark.symbol, error, ("marks", tag, "symbol"))
    if board.print.font:
        from mapkit.render.shaping import open_font

        try:
            open_font(board.print.font)
        except MapkitError as error:
            yield _unusable("font", board.print.font, error, ("print", "font"))


def _unusable_ground(seen: Context) -> Iterator[Finding]:
    ground, failure = seen.ground_of_files, seen.ground_error
    for what, file, key in ground.files():
        if not file.is_file() or (failure and failure.file == file):
            yield _unusable(what, file, failure, key)
            return
    if failure:
        yield Finding(failure.cause, failure.terminal_hint, ground.settings_key)


def _unusable(what: str, path: Path, error: MapkitError | None, key: Key) -> Finding:
    name = f"the {what} {shown(path)}"
    if error is None or not path.is_file():
        hint = did_you_mean(path.name, (other.name for other in path.parent.glob("*")))
        hint = hint or "the path is relative to the map file; is the file committed?"
        return Finding(f"{name} does not exist", hint, key)
    if path.stat().st_size < 1024 and path.read_bytes().startswith(b"version https://git-lfs"):
        return Finding(f"{name} is only a Git LFS pointer", "fetch it with git lfs pull", key)
    return Finding(f"{name} cannot be used: {error.cause}", error.terminal_hint, key)


@rule("unused-ignore", Severity.WARNING)
def unused_ignore(seen: Context) -> Iterator[Finding]:
    """An `ignore` names a rule that finds nothing there, or that does not exist.

    Left in, it would hide the next real fault. The ignored rule is checked for this even if
    `--select` leaves it out, but not if `--ignore` does.

    **Fix:** removes the name. It is unsafe for a name that is no rule, which may be a typo.
    """
    lists = [(None, seen.board.lint.ignore), *((r.id, r.ignore) for r in seen.regions)]
    for id_, names in lists:
        for index, name in enumerate(names):
            key = ("regions", id_, "ignore", index) if id_ else ("lint", "ignore", index)
            known, where = name in all_rules(), f"for {seen.named(id_)}" if id_ else "on this map"
            if not known:
                message = f'there is no rule "{name}" to ignore'
                hint = did_you_mean(name, all_rules()) or advise("list-rules")
            elif _is_unused(seen, name, id_):
                message, hint = f"{name} is ignored {where}, but finds nothing", "remove it"
            else:
                continue
            fix = Fix(f'remove "{name}"', partial(_remove_ignore, name=name, id_=id_), safe=known)
            yield Finding(message, hint, key, (id_,) if id_ else (), fix=fix)


def _is_unused(seen: Context, name: str, id_: str | None) -> bool:
    return name != "unused-ignore" and seen.tried(name) and (name, id_) not in seen.used_ignores


def _remove_ignore(board: Map, name: str, id_: str | None) -> Map:
    if id_ is None:
        return replace(board, lint=Lint(tuple(n for n in board.lint.ignore if n != name)))
    return change_region(
        board, id_, ignore=tuple(n for n in board.regions[id_].ignore if n != name)
    )
