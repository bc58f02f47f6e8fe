"""Giving twins the keys, borders, links and expectations that an edit gave one side."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import fields, replace
from typing import Any, TypeVar

from shapely.geometry.base import BaseGeometry

from mapkit.edits.naming import name_region
from mapkit.game.twins import Twins
from mapkit.model import Border, Expectation, Link, Map, Pair, Region, pair

_Entry = TypeVar("_Entry", Border, Link)
_OWN_KEYS = ("id", "shape", "name", "zones", "panel")
"""Zones are mirrored pair by pair, since twins see alike but do not see the same regions."""
_POSITIONS = ("label", "inset", "at")
_SIDES = [("west", "east"), ("north", "south"), ("left", "right"), ("red", "blue")]
_SIDES += [("attack", "defend"), ("attackers", "defenders")]
_OTHER_SIDE = {a: b for two in _SIDES for a, b in (two, two[::-1])}


def mirror_keys(before: Map, edited: Map, twins: Twins) -> Map:
    """`edited` is the board as the edit left it. `twins` has it with its outlines mirrored."""
    board = twins.board
    fresh = board.regions.keys() - edited.regions.keys()
    sources = [(r, t) for r, t in twins.regions.items() if r != t and r in edited.regions]
    regions = dict(board.regions)
    for id_, twin in sources:
        old = None if twin in fresh else before.regions.get(id_)
        if old is None and twin in before.regions and id_ not in before.regions:
            continue  # It was drawn to match a region that the board already had.
        keys = _changed_keys(old, edited.regions[id_])
        if twin in before.regions and twin in edited.regions:
            keys -= _changed_keys(before.regions[twin], edited.regions[twin])
        images = {key: _image(twins, key, getattr(board.regions[id_], key)) for key in keys}
        regions[twin] = replace(regions[twin], **images) if keys else regions[twin]
    for roof in [r for r in regions.values() if r.over and twins.regions.get(r.id) == r.id]:
        both_sides = dict.fromkeys((*roof.over, *_image(twins, "over", roof.over)))
        regions[roof.id] = replace(roof, over=tuple(both_sides))
    board = replace(
        board,
        regions=regions,
        borders=_mirror_entries(twins, fresh, before.borders, edited.borders, board.borders),
        links=_mirror_entries(twins, fresh, before.links, edited.links, board.links),
        expect=_mirror_expectations(twins, fresh, before, edited),
    )
    for id_, twin in sources:
        board = _mirror_name(board, before.regions.get(id_), edited.regions[id_], twin)
    return board


def _changed_keys(old: Region | None, new: Region) -> set[str]:
    keys = {field.name for field in fields(Region)}.difference(_OWN_KEYS)
    return {key for key in keys if old is None or getattr(old, key) != getattr(new, key)}


def _image(twins: Twins, key: str, value: Any) -> Any:
    if isinstance(value, BaseGeometry):
        return twins.axis.image(value)
    if value and key in _POSITIONS:
        return twins.axis.image_of_point(value)
    if value and key == "spawn":
        return twins.of_team(value)
    if key == "over":
        return tuple(twins.regions[id_] for id_ in value if id_ in twins.regions)
    return value


def _to_mirror(
    twins: Twins, fresh: Collection[str], old: Mapping[Pair, object], new: Mapping[Pair, object]
) -> dict[Pair, Pair]:
    """The pairs that changed, or whose twin is new, each with its twin. Not those of which the
    edit changed the twin as well.
    """
    changed = {two for two in {*old, *new} if old.get(two) != new.get(two)}
    found = ((two, twins.of_pair(two)) for two in sorted({*old, *new}))
    return {
        two: twin
        for two, twin in found
        if twin and twin not in changed and (two in changed or any(r in fresh for r in twin))
    }


def _mirror_entries(
    twins: Twins,
    fresh: Collection[str],
    before: Iterable[_Entry],
    edited: Iterable[_Entry],
    present: Iterable[_Entry],
) -> tuple[_Entry, ...]:
    old, new, entries = (
        {pair(*entry.between): entry for entry in each} for each in (before, edited, present)
    )
    wanted = _to_mirror(twins, fresh, old, new)
    for two, twin in wanted.items():
        if entry := new.get(two):
            keys = {f.name: _image(twins, f.name, getattr(entry, f.name)) for f in fields(entry)}
            entries[twin] = replace(replace(entry, **keys), between=twin)
        else:
            entries.pop(twin, None)
    return tuple(entries.values() if wanted else present)


def expected_pairs(board: Map) -> dict[Pair, bool]:
    """Whether each pair that has an expectation is to see."""
    return {
        pair(entry.from_, other): sees
        for entry in board.expect
        for sees, others in ((True, entry.sees), (False, entry.hidden))
        for other in others
    }


def expect_pair(two: Pair, sees: bool) -> Expectation:
    return Expectation(two[0], two[1:], ()) if sees else Expectation(two[0], (), two[1:])


def _mirror_expectations(
    twins: Twins, fresh: Collection[str], before: Map, edited: Map
) -> tuple[Expectation, ...]:
    was, new = expected_pairs(before), expected_pairs(edited)
    wanted = {t: new.get(two) for two, t in _to_mirror(twins, fresh, was, new).items()}
    entries = []
    for old in twins.board.expect:
        sees, hidden = (
            tuple(r for r in others if pair(old.from_, r) not in wanted)
            for others in (old.sees, old.hidden)
        )
        entries += [Expectation(old.from_, sees, hidden)] if sees or hidden else []
    entries += [expect_pair(two, sees) for two, sees in wanted.items() if sees is not None]
    return tuple(entries) if wanted else twins.board.expect


def _mirror_name(board: Map, old: Region | None, new: Region, twin: str) -> Map:
    """A twin is named after its region, until the designer gives it a name of its own."""
    if not new.name or (old and old.name == new.name) or twin not in board.regions:
        return board
    other = board.regions[twin]
    if other.name and not (old and old.name and other.name == _twin_name(old.name, new, other)):
        return board
    return name_region(board, twin, _twin_name(new.name, new, other))


def _twin_name(name: str, region: Region, twin: Region) -> str:
    """ "West gate" gives "East gate", and "Yard" gives "Yard East"."""

    def swap(found: re.Match[str]) -> str:
        word = _OTHER_SIDE[found[0].lower()]
        return word.capitalize() if found[0][0].isupper() else word

    swapped = re.sub(rf"(?i)\b({'|'.join(_OTHER_SIDE)})\b", swap, name)
    (x, y), (u, v) = (each.shape.centroid.coords[0][:2] for each in (region, twin))
    side = (
        ("East" if u > x else "West")
        if abs(u - x) >= abs(v - y)
        else ("South" if v > y else "North")
    )
    return swapped if swapped != name else f"{name} {side}"
