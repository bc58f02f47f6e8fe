"""Rules about rosters, and about a map with the roster that it names."""

import tomllib
from collections.abc import Iterator

from mapkit.errors import MapkitError, counted, shown
from mapkit.files.pictures import picture_size
from mapkit.files.roster.document import RosterDocument
from mapkit.files.roster.reader import read_roster_for
from mapkit.files.toml.positions import Key
from mapkit.game.hazards import find_pit_edges
from mapkit.lint.context import Context
from mapkit.lint.finding import Finding, Severity
from mapkit.lint.registry import rule
from mapkit.model.roster import Ability, Roster


@rule("bad-roster", Severity.ERROR)
def bad_roster(seen: Context) -> Iterator[Finding]:
    """The roster that the map names is missing, unreadable, or for other teams.

    The map can then be neither played nor printed with its rules. The path is relative to the map
    file, and the roster's teams must be words that the map's regions have as their `spawn`.
    """
    if path := seen.board.roster:
        try:
            roster = read_roster_for(seen.board)
        except MapkitError as error:
            where = shown(path) + (f":{error.line}" if error.line else "")
            yield Finding(f"{where}: {error.cause}", error.terminal_hint, ("roster",))
            return
        if not roster.rules.hold_to_win and any(stage.is_point for stage in seen.board.stages):
            cause = f"{shown(path)} never lets a point be captured, and a stage is a point"
            yield Finding(cause, "give the roster a hold_to_win above 0", ("roster",))


@rule("idle-pit", Severity.WARNING, follows=("invalid-shape",))
def idle_pit(seen: Context) -> Iterator[Finding]:
    """A pit is lethal, but nobody can be put in it.

    Only a push or a pull ends in a pit, from a region that shares a stretch of its shore. Draw a
    region up to it, or give a character of the map's roster a `push` or a `pull`.
    """
    for id_, regions in find_pit_edges(seen.board).items():
        key = "pits", id_, "lethal"
        if not regions:
            yield Finding(f'no region touches the lethal pit "{id_}"', "draw one up to it", key)
        elif seen.board.roster and not _can_shove(seen):
            hint = "give a character a push or a pull"
            yield Finding(f'nobody in the roster can push an enemy into "{id_}"', hint, key)


def _can_shove(seen: Context) -> bool:
    try:
        roster = read_roster_for(seen.board)
    except MapkitError:
        return True  # `bad-roster` reports it.
    return any((a.push or a.pull) and a.target != "ally" for _, a in _list_abilities(roster))


@rule("unused-effect", Severity.WARNING, of_roster=True)
def unused_effect(document: RosterDocument) -> Iterator[Finding]:
    """A roster has an effect that no ability gives.

    It never comes into play, and has no token. Name it in an ability's `effects` or `self_effects`,
    or delete it.
    """
    given = {id_.casefold() for id_ in document.roster.effects}
    for id_ in tomllib.loads(document.text).get("effects", ()):
        if id_.strip().casefold() not in given:
            hint = "name it in an ability's effects, or delete it"
            yield Finding(f'no ability gives the effect "{id_}"', hint, ("effects", id_))


@rule("benched", Severity.WARNING, of_roster=True)
def benched(document: RosterDocument) -> Iterator[Finding]:
    """A roster lists both teams, and a character is in neither.

    It is never played, and gets no card. Add its id to a team under `[teams]`, or delete it.
    """
    roster = document.roster
    fielded = {id_ for ids in roster.teams.values() for id_ in ids}
    for id_, character in roster.characters.items() if len(roster.teams) > 1 else ():
        if id_ not in fielded:
            hint = "add it to a team, or delete it"
            yield Finding(f"{character.name} is in no team", hint, ("characters", id_))


@rule("missing-portrait", Severity.ERROR, of_roster=True)
def missing_portrait(document: RosterDocument) -> Iterator[Finding]:
    """A character's portrait is not there, or cannot be read.

    Its card and standee print without it. The path is relative to the roster file.
    """
    for id_, character in document.roster.characters.items():
        try:
            if character.portrait:
                picture_size(character.portrait)
        except MapkitError as error:
            cause = f"{character.name}'s portrait: {error.cause}"
            yield Finding(cause, error.terminal_hint, ("characters", id_, "portrait"))


@rule("useless-ability", Severity.WARNING, of_roster=True)
def useless_ability(document: RosterDocument) -> Iterator[Finding]:
    """An ability can do nothing in an ordinary game.

    It charges for longer than the turn limit, hits only from high ground, or cleanses where no
    status is harmful. A playtest also names those that can work but are hardly ever used.
    """
    roster = document.roster
    for key, ability in _list_abilities(roster):
        if fault := _find_fault(roster, ability):
            field, cause, hint = fault
            yield Finding(f'"{ability.name}" {cause}', hint, (*key, field))


def _find_fault(roster: Roster, ability: Ability) -> tuple[str, str, str] | None:
    rules = roster.rules
    if ability.charge > (rules.charge_per_turn + rules.charge_per_hit) * rules.turn_limit:
        limit = counted(rules.turn_limit, "turn")
        return "charge", f"cannot charge in the {limit} of a game", "lower its charge"
    if ability.check and ability.check > rules.die and not rules.sure_rolls:
        return "check", f"cannot hit on level ground with a d{rules.die}", "lower its check"
    if ability.cleanse and not any(effect.is_harmful for effect in roster.effects.values()):
        return "cleanse", "has nothing to cleanse", "no ability gives a harmful effect"
    return None


def _list_abilities(roster: Roster) -> Iterator[tuple[Key, Ability]]:
    for id_, character in roster.characters.items():
        for place, ability in zip(character.places, character.abilities, strict=True):
            yield ("characters", id_, *place), ability
    for id_, effect in roster.effects.items():
        if effect.weapon:
            yield ("effects", id_, "weapon"), effect.weapon
