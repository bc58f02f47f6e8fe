"""A game as it stands, and what the rules allow in it. This is all that a player sees."""

from collections.abc import Callable
from typing import NamedTuple

from mapkit.errors import MapkitError
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.contests import new_contest
from mapkit.game.engine.events import Event, Fell
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.position import Position
from mapkit.game.engine.routes import Line
from mapkit.model.roster import Ability

Dice = Callable[[int], int]
"""Rolls a die with that many sides."""


class Drop(NamedTuple):
    """A push or pull that ends in a lethal pit, over the `edge` of a region that it touches."""

    pit: str
    edge: str


End = str | Drop
"""Where a dash, push or pull ends."""


class GameState:
    """`events` is None unless the game is `logged`, since recording them takes time."""

    def __init__(self, arena: Arena, dice: Dice, starter: int, *, logged: bool) -> None:
        self.arena, self.rules = arena, arena.rules
        fielded = [(character, team) for team in (0, 1) for character in arena.lineups[team]]
        self.fighters = [Fighter(*one, number, arena) for number, one in enumerate(fielded)]
        self.teams = [[f for f in self.fighters if f.team == team] for team in (0, 1)]
        self.standing: list[list[Fighter]] = [[], []]  # Those of each team who are on the board.
        self.turn, self.owner = 0, 1 - starter
        self.events: list[Event] | None = [] if logged else None
        self.contest = new_contest(arena, self.events)
        self.eliminations = [0, 0]
        self.entries = {1}  # The turns on which somebody is due to enter.
        self.falls: list[Fell] = []
        self.stood: list[list[str]] = [[], []]  # Each team's regions, at the end of every turn.
        self.dice, self.rolls = dice, 0

    def enter(self, fighter: Fighter, region: str) -> None:
        fighter.enter(region, keep_charge=self.rules.keep_charge)
        self.recount(fighter.team)

    def recount(self, team: int) -> None:
        """After someone enters or falls. The list is a new one, so a loop over the old goes on."""
        self.standing[team] = [fighter for fighter in self.teams[team] if fighter.health]

    def moves(self, fighter: Fighter) -> list[str]:
        """Where a fighter may end its move, its own region first."""
        routes = self.contest.routes
        if self.rules.enemies_block:
            stops = {enemy.region for enemy in self.standing[1 - fighter.team]}
            return routes.moves_up_to(fighter.region, fighter.movement, fighter.climber, stops)
        return routes.moves(fighter.region, fighter.movement, fighter.climber)

    def targets(self, fighter: Fighter, skill: Skill) -> list[Fighter]:
        """Those in sight and in range, enemies first. An ally may be the fighter itself."""
        kind = skill.target
        if kind == "self":
            return [fighter] if fighter.health else []
        found, within = [], skill.odds[fighter.region]
        if kind != "ally":
            for other in self.standing[1 - fighter.team]:
                if other.region in within and other.targetable:
                    found.append(other)
            if kind == "enemy":
                return found
        for other in self.standing[fighter.team]:
            if other.region in within:
                found.append(other)
        return found

    def lines(self, user: Fighter, skill: Skill, end: str, targets: list[Fighter]) -> list[Line]:
        """The ways that a piercing ability can take to a region, by where they meet `targets`."""
        shots = skill.shots[user.region]
        in_sight = (target.region for target in targets if not shots[target.region].roll)
        return self.contest.routes.lines(user.region, end, tuple(dict.fromkeys(in_sight)))

    def dashes(self, user: Fighter, ability: Ability) -> list[str]:
        """Where an ability can take its user, its own region first."""
        most = ability.dash if user.can_move and user.health else 0
        return self.contest.routes.dashes(user.region, most, ability.crosses)

    def shoves(self, user: Fighter, ability: Ability, target: Fighter) -> list[str]:
        """The regions that an ability can push or pull its target to, the target's own first."""
        if target is user or (ability.target == "both" and target.team == user.team):
            return [target.region]
        return list(self._shove_steps(user.region, ability, target.region))

    def drops(self, start: str, ability: Ability, there: str) -> list[Drop]:
        """The lethal pits that an ability used from `start` can put an enemy `there` into."""
        pits, most = self.arena.lethal_pits, ability.push or ability.pull
        if not (pits and most):
            return []
        found: dict[str, Drop] = {}
        for region, steps in self._shove_steps(start, ability, there).items():
            for pit in pits.get(region, ()) if steps < most else ():
                found.setdefault(pit, Drop(pit, region))
        return list(found.values())

    def position(self) -> Position:
        """Taken in mid-turn, it lacks who has yet to move or act, and cannot be resumed."""
        fighters = tuple(fighter.position() for fighter in self.fighters)
        score = self.contest.position()
        return Position(self.turn, self.owner, self.rolls, (*self.eliminations,), score, fighters)

    def resume(self, position: Position) -> None:
        """Set a new game to a position, which may be from an earlier version of the map.

        Whoever stood in a region that has since gone stands at a spawn.
        """
        if [f.character for f in position.fighters] != [f.character.id for f in self.fighters]:
            raise MapkitError("the teams are not those of this game", "start a new game")
        self.turn, self.owner, self.rolls = position.turn, position.owner, position.rolls
        for _ in range(position.rolls):
            self.dice(6)
        self.eliminations = list(position.eliminations)
        self.contest.resume(position.score)
        for fighter, its in zip(self.fighters, position.fighters, strict=True):
            fighter.resume(its)
            if fighter.region and fighter.region not in self.arena.board.regions:
                fighter.region = self.contest.routes.spawns[fighter.team][0]
            self.recount(fighter.team)
        self.entries = {fighter.back_on for fighter in self.fighters}

    def _shove_steps(self, start: str, ability: Ability, there: str) -> dict[str, int]:
        most, away = ability.push or ability.pull, bool(ability.push)
        return self.contest.routes.shoves(start, there, most, ability.crosses, away)
