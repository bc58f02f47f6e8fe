"""What differs in play between two rosters. Names, roles, portraits and seconds are no change.

Every other field is compared, so that a new one cannot be forgotten.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from itertools import zip_longest
from typing import Any

from mapkit.errors import listed
from mapkit.game.difference.change import Change, Kind, Value, show_value
from mapkit.model.roster import SLOTS, Ability, Character, Effect, Roster

_NO_PART_IN_PLAY = {"id", "name", "role", "portrait", "seconds"}
_COMPARED_APART = {*SLOTS, "slot"}


def find_roster_changes(old: Roster, new: Roster) -> list[Change]:
    changes = [*_compare_fields(old.rules, new.rules, "Rules")]
    for team in {**old.teams, **new.teams}:
        was, now = (", ".join(one.name for one in roster.lineup(team)) for roster in (old, new))
        if [one.id for one in old.lineup(team)] != [one.id for one in new.lineup(team)]:
            changes.append(_change(was, now, f'The team "{team}" now fields {now} (was {was})'))
    for id_, one in (*old.characters.items(), *new.characters.items()):
        if id_ not in new.characters:
            changes.append(_change(id_, None, f"{one.name} is gone"))
        elif id_ not in old.characters:
            changes.append(_change(None, id_, f"{one.name} is new"))
    for id_, one in new.characters.items():
        if id_ in old.characters:
            changes += _compare_characters(old.characters[id_], one)
    earlier = old.effects
    for id_, effect in new.effects.items():
        if id_ in earlier:
            changes += _compare_effects(earlier[id_], effect)
    return changes


def _compare_characters(old: Character, new: Character) -> Iterator[Change]:
    yield from _compare_fields(old, new, new.name)
    for slot in SLOTS:
        before, after = ([a for a in one.abilities if a.slot == slot] for one in (old, new))
        for was, now in _pair_abilities(before, after):
            yield from _compare_abilities(was, now, new.name)
        kept = [a.name for a in after if a.name in (b.name for b in before)]
        if kept != [a.name for a in before if a.name in kept]:
            told = f"{new.name} now uses {listed(kept)} in that order"
            yield _change(", ".join(a.name for a in before), ", ".join(kept), told)


def _pair_abilities(
    before: Sequence[Ability], after: Sequence[Ability]
) -> Iterator[tuple[Ability | None, Ability | None]]:
    """By name, and the rest in order, since one may have been renamed."""
    left, unmatched = list(before), []
    for ability in after:
        if namesake := next((one for one in left if one.name == ability.name), None):
            left.remove(namesake)
            yield namesake, ability
        else:
            unmatched.append(ability)
    yield from zip_longest(left, unmatched)


def _compare_effects(old: Effect, new: Effect) -> Iterator[Change]:
    subject = f'The status "{new.title}"'
    yield from _compare_fields(old, new, subject)
    yield from _compare_abilities(old.weapon, new.weapon, subject)


def _compare_abilities(old: Ability | None, new: Ability | None, owner: str) -> Iterator[Change]:
    if old and new:
        old, new = (replace(one, area=one.strikes_all) for one in (old, new))
        yield from _compare_fields(old, new, f"{owner}, {new.name}")
    elif old:
        yield _change(old.name, None, f"{owner} no longer has {old.name}")
    elif new:
        yield _change(None, new.name, f"{owner} now has {new.name}")


def _compare_fields(old: Any, new: Any, subject: str) -> Iterator[Change]:
    for key in (field.name for field in fields(new)):
        if key not in _NO_PART_IN_PLAY | _COMPARED_APART:
            was, now = _make_plain(getattr(old, key)), _make_plain(getattr(new, key))
            if was != now:
                told = f"{subject}: {key} is now {show_value(now)} (was {show_value(was)})"
                yield _change(was, now, told)


def _make_plain(value: Any) -> Value:
    """A list becomes its items with commas between, and an effect its id."""
    if isinstance(value, tuple):
        return ", ".join(item.id if isinstance(item, Effect) else item for item in value) or None
    plain: Value = value
    return plain


def _change(old: Value, new: Value, told: str) -> Change:
    return Change(Kind.ROSTER, (), old, new, told)
