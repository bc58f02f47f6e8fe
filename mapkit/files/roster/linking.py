"""Putting in place the effects, characters and teams that a roster file's tables name.

The model's fields check each key. What is left for here is whatever spans several tables.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.disk import locate
from mapkit.files.toml.positions import Key, Positions
from mapkit.files.toml.tables import check_table
from mapkit.model.roster import BUILT_IN_EFFECTS, Ability, Character, Effect, Roster, name_place
from mapkit.model.table import ById
from mapkit.model.values import Count

FORMAT = 1
MOST_IN_A_TEAM = 50
_EFFECT_KEYS = "effects", "self_effects"


@dataclass(frozen=True)
class RosterFile(Roster):
    """A roster as it is written, in which an ability's effects are only ids."""

    format: Count = field(kw_only=True)
    written_effects: Annotated[ById[Effect], Field(alias="effects")] = field(default_factory=dict)


class Linker:
    """`data` is the parsed text, which tells a key that is left out from one at its default."""

    def __init__(self, data: dict[str, Any], path: Path, positions: Positions) -> None:
        self._file = check_table(RosterFile, data, positions, path, partial(locate, path.parent))
        self._data, self._path, self._positions = data, path, positions
        self._effects = dict(BUILT_IN_EFFECTS)

    def link(self, teams: Sequence[str] = ()) -> Roster:
        """Given a map's `teams`, the roster may name no other, and takes on their spelling."""
        file, rules = self._file, self._file.rules
        self._check_size(file.characters, "characters")
        lineups = {
            self._spell_team(name, teams, "teams", name): self._link_team(name)
            for name in file.teams
        }
        self._link_effects()
        if rules.defender is not None:
            defender = self._spell_team(rules.defender, teams, "rules", "defender")
            rules = replace(rules, defender=defender)
        characters = {id_: self._link_character(one) for id_, one in file.characters.items()}
        return Roster(characters, file.name or self._path.stem, rules, lineups)

    def _link_team(self, team: str) -> tuple[str, ...]:
        names = self._file.teams[team]
        self._check_size(names, "teams", team)
        return tuple(
            self._find(name, "character", self._file.characters, "teams", team, index)
            for index, name in enumerate(names)
        )

    def _check_size(self, names: Collection[str], *key: str) -> None:
        if not names:
            raise self._error(f"{'.'.join(key)} is empty", "add a character", *key)
        if len(names) > MOST_IN_A_TEAM and (key[0] == "teams" or len(self._file.teams) < 2):
            cause = f"{len(names):,} characters in a team is past the limit of {MOST_IN_A_TEAM}"
            raise self._error(cause, "list fewer for each team under [teams]", *key)

    def _spell_team(self, name: str, teams: Sequence[str], *key: str) -> str:
        if (spelt := _meant(name, teams)) is None and teams:
            hint = did_you_mean(name, teams) or f"its teams are {listed(teams)}"
            raise self._error(f'the map has no spawn for the team "{name}"', hint, *key)
        return spelt or name

    def _link_effects(self) -> None:
        """A table for a built-in effect changes only the keys that it gives."""
        effects = self._effects
        for written, table in self._file.written_effects.items():
            id_ = _meant(written, BUILT_IN_EFFECTS) or written
            changes = {key: getattr(table, key) for key in self._keys_at("effects", written)}
            effects[written] = effects[id_] = replace(effects.get(id_, Effect(id_)), **changes)
        for written, table in self._file.written_effects.items():
            if table.weapon:
                effect, key = effects[written], ("effects", written, "weapon")
                weapon = self._link_ability(table.weapon, effect.title, key)
                self._check_no_second_swap(weapon, key)
                effects[written] = effects[effect.id] = replace(effect, weapon=weapon)

    def _link_character(self, character: Character) -> Character:
        abilities = (
            self._link_ability(
                replace(ability, slot=slot),
                name_place(slot, place),
                ("characters", character.id, slot, place),
            )
            for (slot, place), ability in zip(character.places, character.abilities, strict=True)
        )
        return replace(character.with_abilities(abilities), name=character.name or character.id)

    def _link_ability(self, ability: Ability, usual_name: str, key: Key) -> Ability:
        found: dict[str, Any] = {"name": ability.name or usual_name}
        for name in _EFFECT_KEYS:
            found[name] = tuple(
                self._effects[self._find(effect.id, "effect", self._effects, *key, name, index)]
                for index, effect in enumerate(getattr(ability, name))
            )
        ability, die = replace(ability, **found), self._file.rules.die
        # Two levels of high ground is the most help that a roll can have.
        if ability.check and ability.check > die + 2:
            cause = f"a d{die} can never meet a check of {ability.check}"
            hint = "lower the check, or set a larger die under [rules]"
            raise self._error(cause, hint, *key, "check")
        if "target" in self._keys_at(*key):
            return ability
        # Effects alone go to an enemy, which is hardly meant of a shield.
        for effect in () if ability.damage or ability.usual_target == "ally" else ability.effects:
            if effect.helps:
                cause = f'"{effect.id}" helps its bearer, and this ability does not say who that is'
                raise self._error(cause, 'add target = "self", "ally" or "enemy"', *key, "effects")
        return replace(ability, target=ability.usual_target)

    def _check_no_second_swap(self, weapon: Ability, key: Key) -> None:
        for name in _EFFECT_KEYS:
            for effect in getattr(weapon, name):
                if effect.weapon:
                    cause = f'a swapped weapon cannot give "{effect.id}", which swaps a weapon too'
                    raise self._error(cause, "give it with another ability", *key, name)

    def _keys_at(self, *key: str | int) -> Mapping[str, Any]:
        table: Any = self._data
        for part in key:
            if isinstance(part, str) or isinstance(table, list):  # A list of one needs no brackets.
                table = table[part]
        return dict(table)

    def _find(self, name: str, kind: str, known: Collection[str], *key: str | int) -> str:
        if (found := _meant(name, known)) is None:
            hint = did_you_mean(name, known) or f"the roster has {listed(known)}"
            raise self._error(f'there is no {kind} "{name}"', hint, *key)
        return found

    def _error(self, cause: str, hint: str, *key: str | int) -> MapkitError:
        return MapkitError(cause, hint, file=self._path, line=self._positions.line(*key))


def _meant(name: str, known: Collection[str]) -> str | None:
    """The one known name that a word is, in any letter case if it is not exactly one."""
    if name in known:
        return name
    alike = [other for other in known if other.casefold() == name.strip().casefold()]
    return alike[0] if len(alike) == 1 else None
