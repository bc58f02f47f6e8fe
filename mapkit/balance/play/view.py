"""A live game as plain data, in the words that its players read."""

from typing import Any

from mapkit.balance.game_log import tell_damage
from mapkit.balance.play.live_game import LiveGame
from mapkit.balance.play.offers import Offer
from mapkit.balance.play.reasons import explain_move, explain_no_shot, explain_roll, name_roll
from mapkit.errors import MapkitError, counted, listed
from mapkit.game.engine.abilities import find_bonuses
from mapkit.game.engine.decisions import Aim, Move, Order, Pierce, Place, Spawn
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.state import GameState
from mapkit.model.stages import MOST_OVERTIME
from mapkit.render.kit.ability_words import describe_ability, status_changes
from mapkit.render.kit.game import PrintedGame

Data = dict[str, Any]

_ENDINGS = {"objective": "by the objective", "eliminations": "by eliminations", "time": "on time"}
_KINDS = {Spawn: "spawn", Move: "move", Order: "act", Aim: "act", Pierce: "pierce", Place: "place"}


class GameView:
    """The game as it stands, or at the end of an earlier `turn`."""

    def __init__(self, live: LiveGame, turn: int | None = None) -> None:
        self._live, self._arena = live, live.arena
        self._turn = turn or len(live.record.turns)
        self._game: GameState = live.state_after(self._turn)
        self._printed = PrintedGame(live.arena.board, live.arena.roster)
        sides = {side.id: side.members for side in self._printed.sides}
        self._names = [member.name for team in live.arena.teams for member in sides[team]]

    def describe(self) -> Data:
        live, game, teams = self._live, self._game, self._arena.teams
        record, is_now = live.record, game is live.play.game
        return {
            "teams": teams,
            "people": record.people,
            "style": record.style,
            "seed": record.seed,
            "roster": record.roster,
            "turn": self._turn,
            "turns": len(record.turns),
            "owner": teams[game.owner],
            "score": self._describe_score(),
            "aim": self._describe_aim(),
            "stagesWon": game.contest.stages_won,
            "goals": game.contest.goals,
            "pieces": [self._describe_piece(fighter) for fighter in game.fighters],
            "log": self._describe_log(is_now=is_now),
            "prompt": self._describe_prompt() if is_now else None,
            "result": self._describe_result(),
            "canTakeBack": live.last_click is not None,
            "dropped": live.dropped,
        }

    def explain_place(self, piece: int, region: str) -> list[str]:
        """Whether a piece can move to a region, and whom its weapon could hit from there."""
        game = self._game
        if not 0 <= piece < len(game.fighters) or region not in self._arena.board.regions:
            raise MapkitError("that is no longer on the board", "point at something else")
        fighter = game.fighters[piece]
        if not fighter.health:
            return []
        lines, weapon = [explain_move(game, fighter, region)], fighter.weapon
        if region in game.moves(fighter):
            enemies = game.standing[1 - fighter.team]
            if weapon.target in ("enemy", "both"):
                shots = [
                    f"{self._names[enemy.number]} {name_roll(weapon, region, enemy.region)}".strip()
                    for enemy in enemies
                    if enemy.targetable and enemy.region in weapon.odds[region]
                ]
                lines.append(f"Can hit {listed(shots, 3)}." if shots else "Can hit nobody.")
            threats = [
                self._names[enemy.number]
                for enemy in enemies
                if enemy.weapon.target in ("enemy", "both")
                and enemy.weapon.odds[enemy.region].get(region)
            ]
            lines += [f"Under fire from {listed(threats, 3)}."] if threats else []
        return lines

    def _describe_result(self) -> str | None:
        outcome = self._live.play.game.outcome
        if outcome is None or outcome.winner is None:
            return outcome and "A draw."
        winner = self._printed.team_subject(self._arena.teams[outcome.winner])
        return f"{winner} wins {_ENDINGS[outcome.ending]}."

    def _describe_aim(self) -> str:
        """How to score, for a player who has read no rules."""
        rules, printed = self._arena.rules, self._printed
        if not self._game.contest.goals:
            return "There is no objective: hunt the other team."
        than = "with no enemy there" if rules.holding == "alone" else "with more than the enemy"
        how = f"by ending a turn in the purple {printed.place}, {than}."
        if attacker := self._arena.board.attacker:
            return f"{printed.team_subject(attacker)} must beat the clock, and scores {how}"
        if rules.defender:
            return f"{printed.team_subject(rules.defender)} defends. The other scores {how}"
        return f"A team scores {how}"

    def _describe_score(self) -> list[tuple[str, str]]:
        """Each figure's name, and its value."""
        game, mode, rules = self._game, self._arena.board.mode, self._arena.rules
        score = game.contest.position()
        if not mode:
            counts = [("Eliminations", game.eliminations, rules.eliminations_to_win)]
            if game.contest.goals:
                counts.insert(0, ("Objective held", game.contest.held, rules.hold_to_win))
            return [
                ("Clock", counted(max(0, rules.turn_limit - self._turns_over()), "turn")),
                *((n, f"{a} : {b}" + (f", of {to}" if to else "")) for n, (a, b), to in counts),
            ]
        number = min(score.stages_won, len(mode.stages) - 1)
        route = mode.stages[number].route
        clock = f"overtime {score.overtime} of {MOST_OVERTIME}"
        left = counted(len(route) - 1 - score.scores, "step")
        return [
            (f"Stage {number + 1} of {len(mode.stages)}", mode.titles[number]),
            ("Clock", clock if score.overtime else counted(score.clock, "turn")),
            ("Payload", f"{self._title(game.contest.goals[0])}, {left} to go")
            if len(route) > 1
            else ("Point held", f"{score.scores} of {rules.hold_to_win}"),
        ]

    def _turns_over(self) -> int:
        is_under_way = self._game is self._live.play.game and self._live.play.decision
        return self._turn - bool(is_under_way)

    def _describe_piece(self, fighter: Fighter) -> Data:
        turn, is_standing = self._turns_over() + 1, fighter.health > 0
        statuses = [
            {
                "name": status.effect.title + (f" {status.absorbs}" if status.absorbs else ""),
                "words": ", ".join(status_changes(status.effect)),
                "turns": status.last_turn - turn + 1,
                "harmful": status.effect.is_harmful,
            }
            for status in fighter.effects.values()
        ]
        return {
            "name": self._names[fighter.number],
            "team": self._arena.teams[fighter.team],
            "region": fighter.region,
            "health": fighter.health,
            "fullHealth": fighter.full_health,
            "backOn": fighter.back_on if not is_standing and fighter.back_on >= turn else None,
            "moving": f"Moves {fighter.movement}{', and climbs' if fighter.climber else ''}.",
            "moves": self._game.moves(fighter) if is_standing else [],
            "abilities": [self._describe_skill(fighter, skill, turn) for skill in fighter.skills],
            "statuses": statuses if is_standing else [],
        }

    def _describe_skill(self, fighter: Fighter, skill: Skill, turn: int) -> Data:
        return {
            "name": skill.ability.name,
            "slot": "weapon" if skill is fighter.weapon else skill.ability.slot,
            "words": describe_ability(self._printed, fighter.character, skill.ability),
            "wait": max(0, skill.ready_on - turn),
            "charge": skill.charge - max(0, skill.charged_at - fighter.charge),
            "fullCharge": skill.charge,
        }

    def _describe_log(self, *, is_now: bool) -> list[Data]:
        """The turn shown and, if it is the latest, the one before. `seen` counts old deeds."""
        turns, last = self._live.record.turns, self._turn - 1
        index, count = (is_now and self._live.last_click) or (last, None)
        seen = 0 if count is None else turns[index].made[count].told
        return [
            {
                "turn": shown + 1,
                "deeds": [vars(deed) for deed in turns[shown].deeds],
                "seen": len(turns[shown].deeds) if shown < index else seen if shown == index else 0,
            }
            for shown in range(max(0, last - is_now), last + 1)
        ]

    def _describe_prompt(self) -> Data | None:
        asked, offers = self._live.play.decision, self._live.offers
        if asked is None or not offers:
            return None
        fighters = dict.fromkeys(offer.fighter for offer in offers)
        return {
            "kind": _KINDS[type(asked)],
            "team": self._arena.teams[asked.team],
            "asks": [self._describe_ask(fighter) for fighter in fighters],
            "offers": [self._describe_offer(offer) for offer in offers],
        }

    def _describe_ask(self, fighter: Fighter) -> Data:
        """`barred` has, by ability and then by piece, why that piece is no target."""
        asked, name = self._live.play.decision, self._names[fighter.number]
        barred = []
        match asked:
            case Spawn():
                words = f"Where does {name} enter?"
            case Move():
                words = f"Where does {name} move?"
            case Pierce():
                words = f"Which way does {asked.skill.ability.name} go?"
            case Place(how="dash"):
                words = f"Where does {name} dash to?"
            case Place():
                words = f"Where does {name} {asked.how} {self._names[asked.moved.number]} to?"
            case _:
                words = f"What does {name} do?"
                barred = [self._find_barred(fighter, skill) for skill in fighter.skills]
        return {"piece": fighter.number, "words": words, "barred": barred}

    def _find_barred(self, fighter: Fighter, skill: Skill) -> dict[int, str]:
        game, own = self._game, fighter.team
        teams = {"enemy": [1 - own], "ally": [own], "both": [0, 1], "self": []}[skill.target]
        targets = game.targets(fighter, skill)
        return {
            other.number: explain_no_shot(game, skill, fighter.region, other)
            for team in teams
            for other in game.standing[team]
            if other not in targets
        }

    def _describe_offer(self, offer: Offer) -> Data:
        fighter, skill, target = offer.fighter, offer.skill, offer.target
        data: Data = {"piece": fighter.number, "passes": offer.passes, "regions": offer.regions}
        if not (skill and target):
            places = " → ".join(map(self._title, offer.regions))
            return data | {"label": f'Into the pit "{offer.pit}"' if offer.pit else places}
        data |= {"ability": fighter.skills.index(skill), "target": target.number}
        if skill.target == "self":
            roll = name_roll(skill, fighter.region, fighter.region)
            return data | {"label": "Use", "roll": roll, "why": []}
        why = explain_roll(self._game, skill, fighter.region, target.region)
        if skill.damage and target.team != fighter.team:
            why.append(f"Deals {tell_damage(skill.damage, find_bonuses(fighter, target))}.")
        aimed = self._game.targets(fighter, skill) if skill.area else [target]
        struck = [other.number for other in aimed if other.region == target.region]
        if others := [self._names[number] for number in struck if number != target.number]:
            why.append(f"It also reaches {listed(others, 3)}.")
        return data | {
            "label": self._title(target.region) if skill.area else "",
            "struck": struck,
            "roll": name_roll(skill, fighter.region, target.region),
            "why": why,
        }

    def _title(self, region: str) -> str:
        return self._arena.board.regions[region].title
