"""What differs in play between two maps' stages. A stage's name is no change."""

from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from itertools import zip_longest

from mapkit.errors import counted, listed
from mapkit.game.difference.change import Change, Kind
from mapkit.game.stages import StageInPlay, stages_in_play
from mapkit.model import Map, pair


def find_stage_changes(old: Map, new: Map, renames: Mapping[str, str]) -> Iterator[Change]:
    """`renames` has the new id of each region that has one."""
    return _Comparison(old, new, renames).changes()


class _Comparison:
    def __init__(self, old: Map, new: Map, renames: Mapping[str, str]) -> None:
        self._old, self._new, self._renames = old, new, renames
        self._titles = {id_: r.title for id_, r in {**old.regions, **new.regions}.items()}

    def changes(self) -> Iterator[Change]:
        was, now = self._old.attacker, self._new.attacker
        if was != now:
            told = f"Team {self._new.team_title(now or '')} now attacks" + (
                f" (was {self._old.team_title(was)})" if was else ", in stages"
            )
            told = told if now else "The game is no longer played in stages"
            yield Change(Kind.ATTACKER, (), was, now, told)
        for before, after in self._matched():
            if before and after:
                yield from self._within(before, after)
            elif only := before or after:
                route = self._ids(only.stage.route) if before else only.stage.route
                told = f'The stage "{only.title}" is {"gone" if before else "new"}: '
                told += f"{self._named(route)}, {counted(only.stage.turns, 'turn')}"
                yield Change(Kind.STAGE, route, bool(before), bool(after), told)

    def _matched(self) -> Iterator[tuple[StageInPlay | None, StageInPlay | None]]:
        """By their routes, so that a stage put in early does not change all those after it."""
        old, new = stages_in_play(self._old), stages_in_play(self._new)
        routes = [self._ids(s.stage.route) for s in old], [s.stage.route for s in new]
        for _, a, b, c, d in SequenceMatcher(None, *routes, autojunk=False).get_opcodes():
            yield from zip_longest(old[a:b], new[c:d])

    def _within(self, before: StageInPlay, after: StageInPlay) -> Iterator[Change]:
        name, old, new = f'"{after.title}"', self._ids(before.stage.route), after.stage.route
        if old != new:
            told = f"{name} is now {self._named(new)} (was {self._named(old)})"
            regions = tuple(id_ for id_ in (*new, *old) if (id_ in old) != (id_ in new))
            yield Change(Kind.ROUTE, regions or new, ",".join(old), ",".join(new), told)
        if (was := before.stage.turns) != (now := after.stage.turns):
            told = f"{name} now adds {counted(now, 'turn')} to the clock (was {was})"
            yield Change(Kind.CLOCK, new, was, now, told)
        for team in sorted(before.spawns.keys() & after.spawns.keys()):
            old, new = self._ids(before.spawns[team]), tuple(after.spawns[team])
            if set(old) != set(new):
                at = [listed(self._titles[id_] for id_ in ids) for ids in (new, old)]
                who = self._new.team_title(team)
                told = f"In {name}, team {who} now spawns at {at[0]} (was {at[1]})"
                yield Change(Kind.STAGE_SPAWN, (*new, *old), ",".join(old), ",".join(new), told)
        shut = {pair(*self._ids(two)) for two in before.stage.opens}
        doors = {pair(*two) for two in after.stage.opens}
        for two in sorted(shut ^ doors):
            way = listed(self._titles.get(id_, id_) for id_ in two)
            told = f"{name} {'now' if two in doors else 'no longer'} opens the way between {way}"
            yield Change(Kind.DOOR, two, two in shut, two in doors, told)

    def _ids(self, old: tuple[str, ...] | list[str]) -> tuple[str, ...]:
        return tuple(self._renames.get(id_, id_) for id_ in old)

    def _named(self, route: tuple[str, ...]) -> str:
        titles = [self._titles.get(id_, id_) for id_ in route]
        return f"the point {titles[0]}" if len(route) == 1 else f"the road {' > '.join(titles)}"
