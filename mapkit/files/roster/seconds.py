"""The digital game's cooldowns, from a CSV file as a spreadsheet saves it."""

import re
from dataclasses import replace
from pathlib import Path

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.csv_rows import fold_cell, read_rows
from mapkit.files.roster.reader import read_small_text
from mapkit.model.roster import MOST_SECONDS, Roster

_COLUMNS = ("character", "ability", "seconds")
_TIME = re.compile(
    r"(?:(\d{1,4}):)?\+?((?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?) ?(?:s|secs?|seconds?)?"
)
_NO_TIME = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null")


def with_seconds(roster: Roster, path: Path) -> Roster:
    """The roster with the file's seconds in place of its own."""
    given: dict[tuple[str, int], tuple[float, int]] = {}
    head, rows = read_rows(read_small_text(path), path, _COLUMNS[1:], _COLUMNS)
    for line, cells in rows:
        row = dict(zip(head, cells, strict=True))
        try:
            if (seconds := _seconds(row["seconds"])) is None:
                continue
            key = _ability(roster, row.get("character", ""), row["ability"])
            earlier, where = given.setdefault(key, (seconds, line))
            if earlier != seconds:
                cause = f'"{row["ability"]}" has other seconds on line {where}'
                raise MapkitError(cause, "delete one of the two rows")
        except MapkitError as error:
            raise MapkitError(error.cause, error.hint, file=path, line=line) from None
    if not given:
        raise MapkitError("no row gives any seconds", "fill in that column", file=path)
    characters = dict(roster.characters)
    for (id_, place), (seconds, _) in given.items():
        abilities = list(characters[id_].abilities)
        abilities[place] = replace(abilities[place], seconds=seconds)
        characters[id_] = characters[id_].with_abilities(abilities)
    return replace(roster, characters=characters)


def _seconds(cell: str) -> float | None:
    """Reads `12`, `7.5`, `7,5`, `12 s` and `1:30`."""
    text = fold_cell(cell)
    if text in _NO_TIME:
        return None
    match = _TIME.fullmatch(text)
    if match and re.fullmatch(r"[1-9]\d{0,2},\d{3}", match[2]):
        whole, fraction = match[2].replace(",", ""), match[2].replace(",", ".")
        raise MapkitError(f'"{cell}" could mean {whole} or {fraction}', "write one of those")
    seconds = 60 * int(match[1] or 0) + float(match[2].replace(",", ".")) if match else -1
    if not 0 <= seconds <= MOST_SECONDS:
        raise MapkitError(f'seconds cannot be "{cell[:60]}"', "write it like 12, 7.5 or 1:30")
    return seconds or None


def _ability(roster: Roster, character: str, ability: str) -> tuple[str, int]:
    """A character is given by id or name, and an ability by name or as `basic` and so on."""
    everyone = roster.characters.values()
    owners = [
        c for c in everyone if fold_cell(character) in ("", fold_cell(c.id), fold_cell(c.name))
    ]
    if not owners:
        names = [c.name for c in everyone]
        hint = did_you_mean(character, names) or f"the roster has {listed(names)}"
        raise MapkitError(f'there is no character "{character}"', hint)
    known = {(c.id, place): a for c in owners for place, a in enumerate(c.abilities)}
    found = [key for key, a in known.items() if fold_cell(a.name) == fold_cell(ability)]
    found = found or [key for key, a in known.items() if a.slot == fold_cell(ability)]
    if len(found) > 1:
        hint = "give its character's id, and a name or a slot that only this ability has"
        raise MapkitError(f'more than one ability is called "{ability}"', hint)
    if not found:
        names = [a.name for a in known.values()]
        hint = did_you_mean(ability, names) or f"there are {listed(names)}"
        raise MapkitError(f'there is no ability "{ability}"', hint)
    return found[0]
