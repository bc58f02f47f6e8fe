"""What a person may do with one click.

The engine asks about one ability at a time. Here a fighter's are offered together, and to use one
keeps those that come before it. So a click is spent on what is done, and none on what is not.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from mapkit.balance.playthrough import Playthrough, Written, write_choice
from mapkit.game.engine.decisions import Aim, Move, Order, Pierce, Place, Spawn
from mapkit.game.engine.fighter import Fighter, Skill
from mapkit.game.engine.state import Drop, GameState


@dataclass(frozen=True)
class Offer:
    """The `choices` that one click makes for a `fighter`. One that `passes` does nothing.

    It is aimed at a `target`, at some `regions` or at a `pit`.
    """

    fighter: Fighter
    choices: list[Written]
    passes: bool = False
    skill: Skill | None = None
    target: Fighter | None = None
    regions: list[str] = field(default_factory=list)
    pit: str | None = None


def find_offers(play: Playthrough) -> list[Offer]:
    """Those of the fighter whom a bot would take next come first, unless it has none to use."""
    game, asked = play.game, play.decision
    match asked:
        case Spawn():
            return [Offer(asked.fighter, [region], regions=[region]) for region in asked.choices]
        case Move():
            return [
                Offer(f, [[f.number, region]], region == f.region, regions=[region])
                for f in _advised_first(play, asked.waiting)
                for region in game.moves(f)
            ]
        case Order():
            tied = _advised_first(play, asked.choices)
            each = [list(_find_uses(game, f, f.skills, [f.number])) for f in tied]
            return [offer for own in sorted(each, key=lambda own: own[0].passes) for offer in own]
        case Aim():
            skills = asked.fighter.skills
            return list(_find_uses(game, asked.fighter, skills[skills.index(asked.skill) :], []))
        case Pierce():
            return [Offer(asked.fighter, [[*line]], regions=[*line]) for line in asked.choices]
        case Place():
            return [
                Offer(asked.fighter, [write_choice(end)], pit=end.pit)
                if isinstance(end, Drop)
                else Offer(asked.fighter, [end], end == asked.moved.region, regions=[end])
                for end in asked.choices
            ]
    return []


def is_no_choice(play: Playthrough, offers: list[Offer]) -> bool:
    """Whether nothing hangs on the decision, so that the bot's answer will do."""
    if isinstance(play.decision, Move):
        return all(offer.passes for offer in offers if offer.fighter is offers[0].fighter)
    return len(offers) == 1 or all(offer.passes for offer in offers)


def _advised_first(play: Playthrough, fighters: list[Fighter]) -> list[Fighter]:
    advised = play.advice[0] if isinstance(play.advice, list) else play.advice
    return sorted(fighters, key=lambda fighter: fighter.number != advised)


def _find_uses(
    game: GameState, fighter: Fighter, skills: list[Skill], before: list[Written]
) -> Iterator[Offer]:
    """Keeping an ability changes nothing, so the targets of the later ones are known already."""
    for skill in skills:
        is_ready = skill.charged_at <= fighter.charge and skill.ready_on <= game.turn
        if is_ready and (targets := game.targets(fighter, skill)):
            for target in targets:
                yield Offer(fighter, [*before, target.number], skill=skill, target=target)
            before = [*before, None]
    yield Offer(fighter, before, passes=True)
