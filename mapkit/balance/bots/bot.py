"""What every style of play shares: whom to use an ability on, and where it moves them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from mapkit.balance.bots.chance import Chance
from mapkit.balance.bots.errands import choose_errand
from mapkit.balance.bots.worth import JUDGES, KILL, Judge, count_useful, pick_weakest
from mapkit.game.engine.decisions import Step
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.routes import Line
from mapkit.game.engine.state import Drop, End, GameState

_BETTER_PLACE = 0.4
"""What an ability is worth for each weapon hit by which it betters someone's place."""

_WORTH_MOVING = 0.15
"""The least gain in a region's worth, in weapon hits, for which an ability is spent."""

_NO_PLAN: Iterator[Step] = iter(())
_HEALTH = attrgetter("health")


class Bot(ABC):
    """Finishes off the weak, heals the hurt, and keeps an ability that would do no good."""

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self._plan = _NO_PLAN
        self._planned_on = 0

    @abstractmethod
    def spawn(self, game: GameState, fighter: Fighter) -> str:
        """The spawn region to enter at."""

    @abstractmethod
    def moves(self, game: GameState, fighters: list[Fighter]) -> Iterator[Step]:
        """Each fighter's move, which is made before the next is asked for."""

    @abstractmethod
    def rate_regions(self, game: GameState, fighter: Fighter, regions: list[str]) -> list[float]:
        """What it is worth to a fighter of either team to stand in each, in weapon hits."""

    def move(self, game: GameState, waiting: list[Fighter]) -> Step:
        """The next of its `moves`. It plans again if someone else has made some of them."""
        step = next(self._plan, None) if self._planned_on == game.turn else None
        if step is None or step[0] not in waiting:
            self._plan, self._planned_on = self.moves(game, waiting.copy()), game.turn
            step = next(self._plan)
        if len(waiting) == 1:
            self._plan = _NO_PLAN  # A plan refers to its game, which could not be freed at once.
        if game.arena.health_packs or game.arena.lethal_pits:
            return step[0], choose_errand(game, *step, self.chance)
        return step

    def first(self, game: GameState, tied: list[Fighter]) -> Fighter:
        """Of those with a target, the one nearest to falling, while it still can."""
        by_health = sorted(tied, key=_HEALTH)
        for fighter in by_health:
            if game.targets(fighter, fighter.weapon):
                return fighter
        return by_health[0]

    def aim(
        self, game: GameState, fighter: Fighter, skill: Skill, targets: list[Fighter]
    ) -> Fighter | None:
        if skill.only == "wounds":
            return pick_weakest(fighter, skill, targets, self.chance)
        if skill.only == "arms":
            return fighter if count_useful(game, fighter, skill, fighter) else None
        judge = JUDGES[skill.target]
        if skill.moves_someone:
            judge = partial(self._judge_with_moves, judge)
        if len(targets) == 1:
            target = targets[0]
            is_worth_it = judge(game, fighter, skill, target) > 0.0
            return target if is_worth_it and skill.odds[fighter.region][target.region] else None
        totals = _total_by_region(judge, game, fighter, skill, targets) if skill.area else None
        if totals and skill.pierce:
            totals = _total_by_line(game, fighter, skill, targets, totals)
        odds, chance, best, most = skill.odds[fighter.region], self.chance, None, 0.0
        for target in targets:
            if totals:
                value = totals[target.region]
            elif skill.only == "heals" and target.health == target.full_health:
                continue
            else:
                value = judge(game, fighter, skill, target) * odds[target.region]
            # A whim breaks ties, and is not drawn for a target that it could not lift to the top.
            if value * 1.01 > most and (value := value * (1.0 + chance() / 100.0)) > most:
                best, most = target, value
        return best

    def pierce(self, game: GameState, user: Fighter, skill: Skill, lines: list[Line]) -> Line:
        targets = game.targets(user, skill)
        totals = _total_by_region(JUDGES[skill.target], game, user, skill, targets)
        return max(lines, key=lambda line: _sum_along(line, totals) + self.chance() / 1000)

    def place(self, game: GameState, user: Fighter, moved: Fighter, ends: list[End]) -> End:
        if isinstance(ends[-1], Drop):
            return ends[-1]
        regions = [end for end in ends if isinstance(end, str)]
        gains = [gain + self.chance() / 100 for gain in self._gains(game, user, moved, regions)]
        return regions[gains.index(max(gains))]

    def _judge_with_moves(
        self, judge: Judge, game: GameState, user: Fighter, skill: Skill, target: Fighter
    ) -> float:
        if target.team != user.team and game.drops(user.region, skill.ability, target.region):
            return KILL + target.health / target.full_health  # The fitter, the more is gained.
        worth = judge(game, user, skill, target)
        for moved, ends in (
            (user, game.dashes(user, skill.ability)),
            (target, game.shoves(user, skill.ability, target)),
        ):
            if ends[1:] and (gain := max(self._gains(game, user, moved, ends))) >= _WORTH_MOVING:
                worth += _BETTER_PLACE * gain
        return worth

    def _gains(
        self, game: GameState, user: Fighter, moved: Fighter, ends: list[str]
    ) -> list[float]:
        """What the user's team gains by each end, over leaving `moved` at the first."""
        worth = self.rate_regions(game, moved, ends)
        sign = 1 if moved.team == user.team else -1
        return [sign * (value - worth[0]) for value in worth]


def _total_by_region(
    judge: Judge, game: GameState, user: Fighter, skill: Skill, targets: list[Fighter]
) -> dict[str, float]:
    """What striking each region is likely to be worth."""
    odds = skill.odds[user.region]
    totals: dict[str, float] = {}
    for target in targets:
        worth = judge(game, user, skill, target) * odds[target.region]
        totals[target.region] = totals.get(target.region, 0.0) + worth
    return totals


def _total_by_line(
    game: GameState, user: Fighter, skill: Skill, targets: list[Fighter], totals: dict[str, float]
) -> dict[str, float]:
    """What the best line to each region is worth."""
    return {
        end: max(_sum_along(line, totals) for line in game.lines(user, skill, end, targets))
        for end in totals
    }


def _sum_along(line: Line, totals: dict[str, float]) -> float:
    return sum(totals[region] for region in line)
