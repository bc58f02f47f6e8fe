"""What the teams fight over, how they score, and how a game ends.

The engine and the bots know a kind of game only as a `Contest`.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from mapkit.game.engine.arena import Arena
from mapkit.game.engine.events import Event, Held, Overtime, PayloadMoved, StageWon
from mapkit.game.engine.position import ScorePosition
from mapkit.game.engine.routes import Routes
from mapkit.model import Mode
from mapkit.model.roster import Rules
from mapkit.model.stages import MOST_OVERTIME

Ending = Literal["objective", "eliminations", "time"]
Places = Sequence[list[str]]
"""For each team, the region of each of its fighters that is standing."""


class Outcome(NamedTuple):
    """A draw has no winner."""

    winner: int | None
    ending: Ending


class Contest(Protocol):
    """One game's score."""

    routes: Routes
    """The spawns and the ways that are in force."""
    goals: list[str]
    """The regions to hold in this turn. With none, the teams hunt each other."""
    held: list[int]
    """The turns that each team has scored."""
    stages_won: int

    def next_goal(self, team: int) -> str | None:
        """Where a team would score next turn if it scores in this one, if that is elsewhere."""

    def turns_to_spare(self, team: int, turn: int) -> int:
        """How soon a team could lose the game, or a stage, if it left the goals to the enemy."""

    def end_turn(self, turn: int, places: Places, eliminations: list[int]) -> Outcome | None:
        """Score a turn, and say how the game ended if it did."""

    def position(self) -> ScorePosition:
        """The score, the clock and the payload's progress."""

    def resume(self, position: ScorePosition) -> None:
        """Take up a position, as nearly as this version of the map allows."""


def new_contest(arena: Arena, log: list[Event] | None) -> Contest:
    mode = arena.board.mode
    return Stages(arena, mode, log) if mode else Objectives(arena, log)


class Objectives:
    """Both teams try to hold the map's objectives, or to eliminate the other."""

    def __init__(self, arena: Arena, log: list[Event] | None) -> None:
        self.routes, self.goals = arena.routes[0], arena.objectives
        self.held, self.stages_won = [0, 0], 0
        self._rules, self._log = arena.rules, log
        self._defender = arena.teams.index(arena.rules.defender) if arena.rules.defender else None

    def next_goal(self, team: int) -> str | None:
        return None

    def turns_to_spare(self, team: int, turn: int) -> int:
        rules = self._rules
        spare = rules.turn_limit - turn + 1
        if self.goals and rules.hold_to_win and 1 - team != self._defender:
            return min(spare, rules.hold_to_win - self.held[1 - team])
        return spare

    def end_turn(self, turn: int, places: Places, eliminations: list[int]) -> Outcome | None:
        rules, lead = self._rules, 0
        for goal in self.goals:
            lead += _lead(places[0].count(goal), places[1].count(goal), rules)
        holder = 0 if lead > 0 else 1
        if lead and holder != self._defender:
            self.held[holder] += 1
            if self._log is not None:
                self._log.append(Held(holder, self.held[holder]))
            if 0 < rules.hold_to_win <= self.held[holder]:
                return Outcome(holder, "objective")
        if not rules.respawns and not all(places):
            return Outcome(_ahead([len(left) for left in places]), "eliminations")
        # Teams that reach the count level play on until one leads.
        if 0 < rules.eliminations_to_win <= max(eliminations) and len(set(eliminations)) > 1:
            return Outcome(_ahead(eliminations), "eliminations")
        if turn < rules.turn_limit:
            return None
        claims = (self._defender, _ahead(self.held), _ahead(eliminations))
        return Outcome(next((team for team in claims if team is not None), None), "time")

    def position(self) -> ScorePosition:
        return ScorePosition(tuple(self.held))

    def resume(self, position: ScorePosition) -> None:
        self.held = list(position.held)


class Stages:
    """The attacker must win each stage in order, before the clock runs out."""

    def __init__(self, arena: Arena, mode: Mode, log: list[Event] | None) -> None:
        self.held, self.stages_won = [0, 0], 0
        self.clock = self._overtime = self._scores = self._scores_to_win = 0
        self._route: Sequence[str] = ()
        self._arena, self._stages, self._log = arena, mode.stages, log
        self._attacker = arena.teams.index(mode.attacker)
        self._begin_stage()

    def next_goal(self, team: int) -> str | None:
        ahead = self._route[self._scores + 1 : -1]
        return ahead[0] if ahead and team == self._attacker else None

    def turns_to_spare(self, team: int, turn: int) -> int:
        return self.clock if team == self._attacker else self._scores_to_win - self._scores

    def end_turn(self, turn: int, places: Places, eliminations: list[int]) -> Outcome | None:
        attacker, goal = self._attacker, self.goals[0]
        present = places[attacker].count(goal)
        self.clock = max(0, self.clock - 1)
        if _lead(present, places[1 - attacker].count(goal), self._arena.rules) > 0:
            self._score()
            if self.stages_won == len(self._stages):
                return Outcome(attacker, "objective")
        if self.clock:
            return None
        if not present or self._overtime == MOST_OVERTIME:
            return Outcome(1 - attacker, "time")
        self._overtime += 1
        self._record(Overtime(self._overtime))
        return None

    def position(self) -> ScorePosition:
        held = tuple(self.held)
        return ScorePosition(held, self.stages_won, self._scores, self.clock, self._overtime)

    def resume(self, position: ScorePosition) -> None:
        self.held = list(position.held)
        self.stages_won = min(position.stages_won, len(self._stages) - 1)
        self._begin_stage()
        self._scores = min(position.scores, self._scores_to_win - 1)
        self.goals = [self._route[min(self._scores, len(self._route) - 1)]]
        if position.clock or position.overtime:  # With neither, the map had no stages then.
            self.clock, self._overtime = position.clock, position.overtime

    def _begin_stage(self) -> None:
        stage = self._stages[self.stages_won]
        self.routes = self._arena.routes[self.stages_won]
        self.goals = [stage.route[0]]
        self._route, self._scores = stage.route, 0
        self._scores_to_win = len(stage.route) - 1 or self._arena.rules.hold_to_win
        self.clock += stage.turns
        # A stage that adds no turns does not end an overtime.
        self._overtime = 0 if self.clock or not self.stages_won else self._overtime

    def _score(self) -> None:
        self.held[self._attacker] += 1
        self._scores += 1
        if len(self._route) == 1:
            self._record(Held(self._attacker, self._scores))
        else:
            self._record(PayloadMoved(self.goals[0], self._route[self._scores]))
            self.goals = [self._route[self._scores]]
        if self._scores == self._scores_to_win:
            self.stages_won += 1
            if self.stages_won < len(self._stages):
                self._begin_stage()
            self._record(StageWon(self.stages_won - 1, self.clock))

    def _record(self, event: Event) -> None:
        if self._log is not None:
            self._log.append(event)


def _lead(first: int, second: int, rules: Rules) -> int:
    """1 if the first team holds a region with these numbers in it, and -1 if the second."""
    if first and second and rules.holding == "alone":
        return 0
    return (first > second) - (second > first)


def _ahead(scores: list[int]) -> int | None:
    return None if scores[0] == scores[1] else scores.index(max(scores))
