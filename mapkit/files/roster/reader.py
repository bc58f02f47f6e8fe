"""Finding a roster file, and reading it into a `Roster`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.disk import locate, read_bytes
from mapkit.files.roster import DEFAULT_ROSTER
from mapkit.files.roster.schema import FORMAT, AbilityTable, CharacterTable, RosterFile, meant
from mapkit.files.text import decode
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.syntax import parse
from mapkit.files.toml.tables import check_table
from mapkit.files.workspace import ROSTERS, Where, current_workspace
from mapkit.model import Map, limits
from mapkit.model.roster import BUILT_IN_EFFECTS, Ability, Character, Effect, Roster, Rules, Slot

MOST_BYTES = 1_000_000


def find_roster(where: Where | None) -> Path:
    """The file that a path or a name under `rosters/` means. None is the roster that ships."""
    if where is None:
        return DEFAULT_ROSTER
    folder, word = current_workspace() / ROSTERS, str(where)
    for base in (Path.cwd(), folder):
        for path in (locate(base, word), locate(base, f"{word}.toml")):
            if path.is_file():
                return path
    if word == DEFAULT_ROSTER.stem:
        return DEFAULT_ROSTER
    names = sorted({DEFAULT_ROSTER.stem, *(path.stem for path in folder.glob("*.toml"))})
    hint = did_you_mean(Path(word).stem, names) or f"name a file, or {listed(names, joiner='or')}"
    raise MapkitError("there is no such roster", hint, file=word)


def roster_file_for(board: Map, where: Where | None = None) -> Path:
    """The roster that was asked for, or else the one that the map names, or the built-in one."""
    if where is not None or board.roster is None:
        return find_roster(where)
    if not board.roster.is_file():
        hint = f'its path is from the map, as in "../{ROSTERS}/{board.roster.stem}.toml"'
        raise MapkitError("the map's roster is missing", hint, file=board.roster)
    return board.roster


def read_roster_for(board: Map, where: Where | None = None) -> Roster:
    return read_roster(roster_file_for(board, where), list(board.spawns))


def read_small_text(path: Path) -> str:
    if path.is_file():
        hint = "check that this is the right file"
        limits.within(path.stat().st_size, MOST_BYTES, "bytes", hint, path)
    return decode(read_bytes(path), path)


def read_roster(path: Path, teams: Sequence[str] = ()) -> Roster:
    """Given a map's `teams`, the roster may name no other, and takes on their spelling."""
    return parse_roster(read_small_text(path), path, teams)


def parse_roster(text: str, path: Path, teams: Sequence[str] = ()) -> Roster:
    data, positions = parse(text, path), Positions(text)
    _check_kind(data, path, positions)
    file = check_table(RosterFile, data, positions, path)
    effects = _effects(file)

    def team(name: str, *key: str) -> str:
        if teams and meant(name, list(teams)) is None:
            cause = f'the map has no spawn for the team "{name}"'
            hint = did_you_mean(name, teams) or f"its teams are {listed(teams)}"
            raise MapkitError(cause, hint, file=path, line=positions.line(*key))
        return meant(name, list(teams)) or name

    ids, rules = list(file.characters), Rules(**vars(file.rules)) if file.rules else Rules()
    if rules.defender is not None:
        rules = replace(rules, defender=team(rules.defender, "rules", "defender"))
    return Roster(
        characters={
            id_: _character(id_, table, effects, path.parent)
            for id_, table in file.characters.items()
        },
        name=file.name or path.stem,
        rules=rules,
        teams={
            team(name, "teams", name): tuple(meant(id_, ids) or id_ for id_ in members)
            for name, members in file.teams.items()
        },
    )


def _check_kind(data: dict[str, Any], path: Path, positions: Positions) -> None:
    """This comes before the other keys, since a newer format may have new ones."""
    if "regions" in data or "hex" in data:
        raise MapkitError("this is a map, not a roster", "name a roster file", file=path)
    if not any(key.lower() == "format" for key in data):
        hint = f"a roster begins with format = {FORMAT}"
        raise MapkitError('this is not a roster: it has no "format"', hint, file=path, line=1)
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        cause = f"this roster is in format {version}, and this mapkit reads up to {FORMAT}"
        raise MapkitError(cause, "upgrade mapkit", file=path, line=positions.line("format"))


def _effects(file: RosterFile) -> dict[str, Effect]:
    """A table for a built-in effect changes only the keys that it gives."""
    effects = dict(BUILT_IN_EFFECTS)
    # Those with a weapon come last, since it may give any of the others.
    for written, table in sorted(file.effects.items(), key=lambda item: bool(item[1].weapon)):
        id_ = meant(written, list(BUILT_IN_EFFECTS)) or written
        changes = table.model_dump(exclude_unset=True)
        if table.weapon:
            changes["weapon"] = _ability(table.weapon, "weapon", Effect(id_).title, effects)
        effects[written] = effects[id_] = replace(effects.get(id_, Effect(id_)), **changes)
    return effects


def _character(
    id_: str, table: CharacterTable, effects: dict[str, Effect], folder: Path
) -> Character:
    return Character(
        id_,
        table.name or id_,
        table.health,
        table.movement,
        table.climber,
        table.range,
        table.priority,
        tuple(
            _ability(ability, slot, f"{slot} {place + 1}" if place else slot, effects)
            for slot, place, ability in table.abilities
        ),
        locate(folder, table.portrait.strip()) if table.portrait else None,
        table.role,
        table.text,
    )


def _ability(
    table: AbilityTable, slot: Slot, usual_name: str, effects: dict[str, Effect]
) -> Ability:
    def named(names: tuple[str, ...]) -> tuple[Effect, ...]:
        return tuple(effects[meant(name, list(effects)) or name] for name in names)

    worked_out: dict[str, Any] = {
        "name": table.name or usual_name,
        "slot": slot,
        "target": table.aimed_at,
        "effects": named(table.effects),
        "self_effects": named(table.self_effects),
    }
    return Ability(**vars(table) | worked_out)
