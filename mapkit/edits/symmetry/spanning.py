"""Keeping what belongs to both halves of a board, when one of them is made anew."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from mapkit.edits.regions import put_regions, redirect
from mapkit.edits.stages import route_through_pieces
from mapkit.edits.symmetry.keys import expect_pair, expected_pairs, mirror_keys
from mapkit.game.graph import border_lengths
from mapkit.game.twins import Twins
from mapkit.model import Map, Pair, pair

_Value = TypeVar("_Value")


def keep_what_spanned(old: Map, new: Map, heirs: Mapping[str, Sequence[str]]) -> Map:
    """The stages, the far team, and the borders, links, roofs and expectations across the axis.

    `heirs` has the new regions on the ground of each that was replaced, the chief one first.
    """
    assert new.symmetry
    twins = Twins(new, new.symmetry)
    chief = {id_: found[:1] for id_, found in heirs.items()}
    kept = old.regions.keys() - heirs.keys()
    # What leads from a region that is its own twin is mirrored from the kept half.
    near = {id_ for id_ in kept if twins.regions.get(id_) != id_}

    def across(entries: Iterable[tuple[Pair, _Value]]) -> dict[Pair, _Value]:
        """Of two twins, the first stands for both."""
        found: dict[Pair, _Value] = {}
        for two, value in entries:
            for own, far in (two, two[::-1]):
                for now in (pair(own, heir) for heir in chief.get(far, ()) if own in near):
                    if now[0] != now[1] and twins.of_pair(now) not in found:
                        found[now] = value
        return found

    real = border_lengths(new)
    borders = across((border.between, border) for border in old.borders)
    links = across((link.between, link) for link in old.links)
    expected = across(expected_pairs(old).items())
    followed = redirect(old, chief)
    roofs = (new.regions[id_] for id_ in near if id_ in new.regions and new.regions[id_].over)
    joined = replace(
        put_regions(new, (replace(r, over=followed.regions[r.id].over) for r in roofs)),
        borders=(*new.borders, *(replace(b, between=k) for k, b in borders.items() if k in real)),
        links=(*new.links, *(replace(link, between=two) for two, link in links.items())),
        expect=(*new.expect, *(expect_pair(two, sees) for two, sees in expected.items())),
    )
    joined = replace(mirror_keys(new, joined, Twins(joined, new.symmetry)), mode=followed.mode)
    pieces = {found[0]: found for found in heirs.values() if len(found) > 1}
    return _keep_far_team(old, route_through_pieces(joined, pieces))


def _keep_far_team(old: Map, new: Map) -> Map:
    """The kept half knows of one team, so the twin of its spawn was given to a made-up one."""
    teams = {region.spawn for region in new.regions.values() if region.spawn}
    made_up, lost = teams - old.spawns.keys(), old.spawns.keys() - teams
    if len(made_up) != 1 or len(lost) != 1:
        return new
    far = (region for region in new.regions.values() if region.spawn in made_up)
    return put_regions(new, (replace(region, spawn=min(lost)) for region in far))
