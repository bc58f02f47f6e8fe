"""An ability or a status in plain words."""

from mapkit.errors import counted, listed
from mapkit.model.roster import Ability, Character, Crosses, Effect
from mapkit.render.kit.game import PrintedGame, timer_of

_BORDERS: dict[Crosses, str] = {
    "open": "over black borders only",
    "walk": "over black borders or down blue ones",
    "climb": "over black or blue borders",
    "any": "over any border",
}


def describe_ability(game: PrintedGame, character: Character, ability: Ability) -> str:
    """Whom it is for, what a hit does, and what it costs."""
    parts = [_aim(game, character, ability), *_results(game, ability)]
    parts += [f"Cooldown\u00a0{ability.cooldown}"] * (ability.cooldown > 1)
    parts += [f"Needs\u00a0{ability.charge}\u00a0charge"] * bool(ability.charge)
    return " ".join(f"{part[:1].upper()}{part[1:]}." for part in parts if part)


def status_name(effect: Effect) -> str:
    spaced = effect.id.replace("_", " ")
    return spaced[:1].upper() + spaced[1:]


def status_changes(effect: Effect) -> list[str]:
    """What it does to its bearer, in a few words each."""
    numbers = (
        ("move {}", effect.movement),
        ("range {}", effect.range),
        ("deals {} damage", effect.damage),
        ("takes {} damage", effect.damage_taken),
    )
    flags = (
        ("climbs", effect.climbing is True),
        ("cannot climb", effect.climbing is False),
        ("no enemy can target it", not effect.targetable),
        ("cannot move", not effect.can_move),
        ("cannot act", not effect.can_act),
    )
    changes = [words.format(f"{by:+d}".replace("-", "−")) for words, by in numbers if by]
    return changes + [words for words, holds in flags if holds] or ["no effect"]


def _aim(game: PrintedGame, character: Character, ability: Ability) -> str:
    if ability.target == "self":
        return ""
    reach, place = character.range_of(ability), game.place
    if ability.target == "both" or ability.area:
        who = {"both": "everyone", "enemy": "all enemies", "ally": "all allies"}[ability.target]
        return f"{who} in one {place}, range {reach}"
    who = "one enemy" if ability.target == "enemy" else "one ally or yourself"
    return f"{who}, range {reach}"


def _results(game: PrintedGame, ability: Ability) -> list[str]:
    kind, borders = ability.target, _BORDERS[ability.crosses]

    def far(steps: int) -> str:
        return f"up to {counted(steps, game.place, game.places)} {borders}"

    healing = [f"heal {ability.healing}"] * bool(ability.healing)
    on_target = [f"deal\u00a0{ability.damage} damage"] * bool(ability.damage)
    on_target += healing if kind in ("ally", "self") else []
    if ability.effects:
        on_target.append(f"{'gain' if kind == 'self' else 'give'} {_statuses(ability.effects)}")
    on_target += [f"push {far(ability.push)}"] * bool(ability.push)
    on_target += [f"pull {far(ability.pull)}"] * bool(ability.pull)
    said = ["; ".join(on_target)]
    if kind == "both":
        said = [said[0] and f"enemies: {said[0]}", f"allies: {healing[0]}"]
    elif kind == "enemy" and healing:
        said.append(f"you {healing[0]} for each hit")
    on_user = [f"gain {_statuses(ability.self_effects)}"] if ability.self_effects else []
    on_user += [f"dash {far(ability.dash)}"] * bool(ability.dash)
    if on_user:
        if_hit = "if it hits, you " if ability.check else "" if kind == "self" else "you "
        said.append(if_hit + " and ".join(on_user))
    return said


def _statuses(effects: tuple[Effect, ...]) -> str:
    named = (
        f"{status_name(e)} ({', '.join(status_changes(e))}; timer\u00a0{timer_of(e)})"
        for e in effects
    )
    return listed(named, len(effects))
