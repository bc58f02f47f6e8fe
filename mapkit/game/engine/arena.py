"""A board and a roster, with the answers that games ask for again and again."""

from dataclasses import replace
from functools import cache, partial
from itertools import groupby

from mapkit.errors import MapkitError, counted, listed
from mapkit.game.attacks import Target, targets
from mapkit.game.engine.lookup_cache import Answers
from mapkit.game.engine.routes import NEARBY_ANSWERS, Routes
from mapkit.game.hazards import find_health_packs, find_lethal_pits
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.game.stages import check_stages, stages_in_play
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.roster import Roster, Rules

Shots = Answers[str, dict[str, Target]]
"""From each region, those that can be attacked within some range, and how."""
Odds = Answers[str, dict[str, float]]
"""From each region, the odds of hitting someone in each region that can be attacked."""


def hits(roll: int, needed: int, rules: Rules) -> bool:
    if rules.sure_rolls and roll in (1, rules.die):
        return roll == rules.die
    return roll >= needed


class Arena:
    """Teams are 0 and 1, in the alphabetical order of their names.

    `routes` has one for each stage, or just one on a map with no stages. `abilities` has each
    character's, with their ranges and sources, in the order of use. `lethal_pits` and
    `health_packs` are by region.
    """

    def __init__(self, board: Map, roster: Roster) -> None:
        self.board, self.roster, self.rules = board, roster, roster.rules
        self.teams = _two_teams(board)
        check_stages(board, roster.rules)
        self.lineups = [roster.lineup(team) for team in self.teams]
        self.abilities = {
            id_: [(a, one.range_of(a), s) for s, a in one.in_order(self.rules.order).items()]
            for id_, one in roster.characters.items()
        }
        self.lethal_pits, self.health_packs = find_lethal_pits(board), find_health_packs(board)
        self.acting_orders = [self._acting_order(owner) for owner in (0, 1)]
        staged = [Routes(now.board, now.spawns.values()) for now in stages_in_play(board)]
        self.routes = staged or [Routes(board, board.spawns.values())]
        self.objectives = self.routes[0].in_order(board.objectives)
        self.shots = cache(self._shots)
        self.odds = cache(self._odds)
        self.aiming = cache(self._aiming)

    def __reduce__(self) -> tuple[type["Arena"], tuple[Map, Roster]]:
        """A worker gets the board and the roster, and works out its own answers."""
        return Arena, (self.board, self.roster)

    def _acting_order(self, owner: int) -> list[tuple[list[int], bool]]:
        """Places in the two lineups run together, in groups, and whether a player orders each."""
        everyone = [(-c.priority, team != owner) for team in (0, 1) for c in self.lineups[team]]
        ranked = sorted(range(len(everyone)), key=everyone.__getitem__)
        groups: list[tuple[list[int], bool]] = []
        for _, group in groupby(ranked, lambda place: everyone[place][0]):
            tied = list(group)
            has_choice = len(tied) > len({everyone[place] for place in tied})
            if groups and not has_choice and not groups[-1][1]:
                groups[-1][0].extend(tied)
            else:
                groups.append((tied, has_choice))
        return groups

    def _aiming(self, reach: int, check: int | None) -> tuple[int, Shots, Odds]:
        """A status may have taken the `reach` below 0."""
        reach = max(0, reach)
        return reach, self.shots(reach), self.odds(reach, check)

    def _shots(self, reach: int) -> Shots:
        return Answers(partial(self._targets, reach), NEARBY_ANSWERS // 4)

    def _targets(self, reach: int, region: str) -> dict[str, Target]:
        # A door changes neither sight nor range, so the first stage's graph serves for all.
        graph = self.routes[0].graph
        # Sight between two regions depends on no third, so the far ones need not be looked at.
        regions, near = self.board.regions, distances(graph.shots, [region], reach)
        part = replace(self.board, regions={id_: regions[id_] for id_ in near if id_ in regions})
        return targets(graph, Sightlines(part), region, reach)

    def _odds(self, reach: int, check: int | None) -> Odds:
        faces = range(1, self.rules.die + 1)
        by_modifier = {
            modifier: sum(hits(roll, check + modifier, self.rules) for roll in faces) / len(faces)
            if check
            else 1.0
            for modifier in range(-2, 3)
        }
        return Answers(partial(self._odds_from, reach, by_modifier), NEARBY_ANSWERS // 8)

    def _odds_from(self, reach: int, odds: dict[int, float], region: str) -> dict[str, float]:
        return {
            there: odds[target.modifier] / (2 if target.roll else 1)
            for there, target in self.shots(reach)[region].items()
        }


def _two_teams(board: Map) -> list[str]:
    teams = list(board.spawns)
    if len(teams) != 2:
        has = f"{counted(len(teams), 'team')}: {listed(teams)}" if teams else "none"
        hint = advise("mark-spawns")
        if len(teams) > 2:
            hint = "use just two names for spawn"
        raise MapkitError(f"a playtest needs spawns for two teams, and this map has {has}", hint)
    return teams
