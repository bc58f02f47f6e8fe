"""One game, by the rules. All chance comes from the dice, and all choice from the players.

A playtest spends its time in these loops, so they make few calls and build few lists.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, Protocol

from mapkit.game.engine.arena import Arena, hits
from mapkit.game.engine.contests import Outcome, new_contest
from mapkit.game.engine.events import Began, Displaced, Entered, Event, Fell, Moved, Unseen, Used
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.model.roster import Ability

Dice = Callable[[int], int]
"""Rolls a die with that many sides."""


class Player(Protocol):
    def spawn(self, game: "Game", fighter: Fighter) -> str:
        """The spawn region to enter at."""

    def moves(self, game: "Game", fighters: list[Fighter]) -> Iterable[tuple[Fighter, str]]:
        """Each fighter's move, which is made before the next is asked for."""

    def first(self, game: "Game", tied: list[Fighter]) -> Fighter:
        """Which of its fighters of equal priority acts next."""

    def aim(
        self, game: "Game", fighter: Fighter, skill: Skill, targets: list[Fighter]
    ) -> Fighter | None:
        """Whom to use an ability on, or None to keep it."""

    def place(self, game: "Game", user: Fighter, moved: Fighter, ends: list[str]) -> str:
        """Where a dash, push or pull ends. The first of the `ends` is where `moved` is now."""


class Game:
    """`events` is None unless the game is `logged`, since recording them takes time."""

    def __init__(
        self,
        arena: Arena,
        players: Sequence[Player],
        dice: Dice,
        starter: int,
        *,
        logged: bool = False,
    ) -> None:
        self.arena, self.rules = arena, arena.rules
        self.teams = [[Fighter(c, team, arena) for c in arena.lineups[team]] for team in (0, 1)]
        self.turn, self.owner = 0, 1 - starter
        self.events: list[Event] | None = [] if logged else None
        self.contest = new_contest(arena, self.events)
        self.eliminations = [0, 0]
        self.falls: list[Fell] = []
        self.stood: list[list[str]] = [[], []]  # Each team's regions, at the end of every turn.
        self._players, self._dice = players, dice
        self._die, self._sure_rolls = arena.rules.die, arena.rules.sure_rolls
        self._charge_per_hit = arena.rules.charge_per_hit
        self._fighters = self.teams[0] + self.teams[1]
        self._entries = {1}  # The turns on which somebody is due to enter.
        self._ranks = [
            [([self._fighters[n] for n in group], has_choice) for group, has_choice in groups]
            for groups in arena.acting_orders
        ]

    def play(self) -> Outcome:
        while (outcome := self.play_turn()) is None:
            pass
        return outcome

    def play_turn(self) -> Outcome | None:
        """Play the next turn, and say how the game ended if it did."""
        self.turn, self.owner = self.turn + 1, 1 - self.owner
        if self.events is not None:
            self.events.append(Began(self.turn, self.owner))
        if self.turn in self._entries:
            self._spawn()
        self._move_phase()
        self._attack_phase()
        return self._end_turn()

    def standing(self, team: int) -> list[Fighter]:
        return [fighter for fighter in self.teams[team] if fighter.health]

    def moves(self, fighter: Fighter) -> list[str]:
        """Where a fighter may end its move, its own region first."""
        routes = self.contest.routes
        if self.rules.enemies_block:
            stops = {enemy.region for enemy in self.standing(1 - fighter.team)}
            return routes.moves_up_to(fighter.region, fighter.movement, fighter.climber, stops)
        return routes.moves(fighter.region, fighter.movement, fighter.climber)

    def targets(self, fighter: Fighter, skill: Skill) -> list[Fighter]:
        """Those in sight and in range, enemies first. An ally may be the fighter itself."""
        kind, found = skill.target, []
        if kind == "self":
            return [fighter] if fighter.health else []
        within = skill.odds[fighter.region]
        if kind != "ally":
            for other in self.teams[1 - fighter.team]:
                if other.health and other.region in within and other.targetable:
                    found.append(other)
            if kind == "enemy":
                return found
        for other in self.teams[fighter.team]:
            if other.health and other.region in within:
                found.append(other)
        return found

    def dashes(self, user: Fighter, ability: Ability) -> list[str]:
        """Where an ability can take its user, its own region first."""
        most = ability.dash if user.can_move and user.health else 0
        return self.contest.routes.dashes(user.region, most, ability.crosses)

    def shoves(self, user: Fighter, ability: Ability, target: Fighter) -> list[str]:
        """Where an ability can push or pull its target, the target's own region first."""
        is_spared = target is user or (ability.target == "both" and target.team == user.team)
        most = 0 if is_spared else ability.push or ability.pull
        shoves = self.contest.routes.shoves
        return shoves(user.region, target.region, most, ability.crosses, bool(ability.push))

    def _spawn(self) -> None:
        for fighter in self._fighters:
            if fighter.back_on == self.turn:
                region = self._players[fighter.team].spawn(self, fighter)
                fighter.enter(region, keep_charge=self.rules.keep_charge)
                if self.events is not None:
                    self.events.append(Entered(fighter, region))

    def _move_phase(self) -> None:
        for fighter, region in self._players[self.owner].moves(self, self.standing(self.owner)):
            if region != fighter.region:
                if region not in self.moves(fighter):
                    raise ValueError(f"{fighter.character.name} cannot move to {region}")
                if self.events is not None:
                    self.events.append(Moved(fighter, fighter.region, region))
                fighter.region = region

    def _attack_phase(self) -> None:
        turn = self.turn
        last_act = turn if self.rules.fallen_act else -1
        for group, has_choice in self._ranks[self.owner]:
            for fighter in self._as_chosen(group, last_act) if has_choice else group:
                if not (fighter.health or fighter.fell_on == last_act):
                    continue
                for skill in fighter.skills:
                    if skill.charged_at > fighter.charge or skill.ready_on > turn:
                        continue
                    if fighter.can_act and (targets := self.targets(fighter, skill)):
                        target = self._players[fighter.team].aim(self, fighter, skill, targets)
                        if target:
                            self._use(fighter, skill, target, targets)

    def _as_chosen(self, group: list[Fighter], last_act: int) -> Iterator[Fighter]:
        """Fighters of equal priority. Each is chosen once the one before it has acted."""
        team, waiting = self.owner, group.copy()
        while len(waiting) > 1:
            tied = []
            for fighter in waiting:
                is_present = fighter.health or fighter.fell_on == last_act
                if fighter.team == team and is_present and fighter.can_act:
                    tied.append(fighter)
            if tied:
                chosen = self._players[team].first(self, tied) if len(tied) > 1 else tied[0]
                waiting.remove(chosen)
                yield chosen
                team = 1 - team if self.rules.alternate_ties else team
            else:
                waiting, team = [fighter for fighter in waiting if fighter.team != team], 1 - team
        yield from waiting

    def _use(self, user: Fighter, skill: Skill, target: Fighter, targets: list[Fighter]) -> None:
        region = target.region
        shot = self.arena.targets(user.region, skill.reach)[region]
        seen = not shot.roll or self._roll_for_sight(user, skill.ability, target)
        if seen or self.rules.spent_if_unseen:
            skill.ready_on = self.turn + skill.cooldown
            skill.charged_at = user.charge + skill.charge
        if not seen:
            return
        needed = None if skill.check is None else skill.check + shot.modifier
        landed, roll, hit = False, None, True
        for other in targets if skill.area else (target,):
            if other.region == region:
                if needed is not None:
                    roll = self._dice(self._die)
                    hit = hits(roll, needed, self.rules) if self._sure_rolls else roll >= needed
                if hit:
                    landed = True
                    self._land(user, skill, other)
                if self.events is not None:
                    use = Used(user, skill.ability, other, roll, needed, hit, other.health)
                    self.events.append(use)
                if not other.health:
                    self._fall(user, other)
                elif hit and skill.moves_someone:
                    self._shove(user, skill.ability, other)
        if landed and (skill.helps_user or self._charge_per_hit):
            self._reward(user, skill)

    def _roll_for_sight(self, user: Fighter, ability: Ability, target: Fighter) -> bool:
        roll = self._dice(6)
        if roll % 2 and self.events is not None:
            self.events.append(Unseen(user, ability, target, roll))
        return not roll % 2

    def _land(self, user: Fighter, skill: Skill, target: Fighter) -> None:
        if skill.target == "both" and target.team == user.team:
            target.health = min(target.full_health, target.health + skill.healing)
            return
        if skill.damage and (damage := skill.damage + user.extra_damage + target.extra_taken) > 0:
            target.health = target.health - damage if target.health > damage else 0
        if skill.healing and skill.target != "both":
            healed = user if skill.target == "enemy" else target
            if healed.health:
                healed.health = min(healed.full_health, healed.health + skill.healing)
        for effect in skill.effects:
            target.take_on(effect, self.turn)

    def _reward(self, user: Fighter, skill: Skill) -> None:
        """What an ability does for its user, once it has hit someone."""
        if skill is user.weapon:
            user.charge += self._charge_per_hit
        for effect in skill.self_effects:
            user.take_on(effect, self.turn)
        if skill.ability.dash:
            self._displace(user, user, "dash", self.dashes(user, skill.ability))

    def _shove(self, user: Fighter, ability: Ability, target: Fighter) -> None:
        ends = self.shoves(user, ability, target)
        self._displace(user, target, "push" if ability.push else "pull", ends)

    def _fall(self, user: Fighter, target: Fighter) -> None:
        self.eliminations[user.team] += 1
        target.fell_on = self.turn
        if self.rules.respawns:
            target.back_on = self.turn + self.rules.respawn_turns + 1
            self._entries.add(target.back_on)
        self.falls.append(Fell(target, target.region, user.region))
        if self.events is not None:
            self.events.append(self.falls[-1])

    def _displace(
        self, user: Fighter, moved: Fighter, how: Literal["dash", "push", "pull"], ends: list[str]
    ) -> None:
        end = self._players[user.team].place(self, user, moved, ends) if ends[1:] else ends[0]
        if end not in ends:
            raise ValueError(f"no {how} takes {moved.character.name} to {end}")
        if end != moved.region and self.events is not None:
            self.events.append(Displaced(moved, how, moved.region, end))
        moved.region = end

    def _end_turn(self) -> Outcome | None:
        places: list[list[str]] = [[], []]
        charge = self.rules.charge_per_turn
        for fighter in self._fighters:
            if fighter.health:
                fighter.charge += charge
                places[fighter.team].append(fighter.region)
                if fighter.effects:
                    fighter.end_effects(self.turn)
        self.stood[0] += places[0]
        self.stood[1] += places[1]
        return self.contest.end_turn(self.turn, places, self.eliminations)
