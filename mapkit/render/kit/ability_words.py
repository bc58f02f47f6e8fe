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
    """Whom it is for, what a hit does, what it costs, and then the designer's own words."""
    parts = [_aim(game, character, ability), *_results(game, ability)]
    if ability.cooldown > 1:
        parts.append(f"Cooldown\u00a0{ability.cooldown}")
    if ability.charge:
        parts.append(f"Needs\u00a0{ability.charge}\u00a0charge")
    sentences = [f"{part[:1].upper()}{part[1:]}." for part in parts if part]
    return " ".join([*sentences, ability.text] if ability.text else sentences)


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
        (f"absorbs {effect.absorbs} damage", effect.absorbs),
        (f"loses {effect.damage_per_turn} health a turn", effect.damage_per_turn),
        (f"heals {effect.healing_per_turn} a turn", effect.healing_per_turn),
        (f"weapon is {effect.weapon.name}" if effect.weapon else "", effect.weapon),
    )
    changes = [words.format(f"{by:+d}".replace("-", "−")) for words, by in numbers if by]
    return changes + _given(*flags) or ["no effect"]


def _aim(game: PrintedGame, character: Character, ability: Ability) -> str:
    if ability.target == "self":
        return ""
    reach = f"range {character.range_of(ability)}"
    if ability.range is None and ability not in character.abilities:
        reach = "within its bearer’s weapon range"
    if ability.strikes_all:
        who = {"both": "everyone", "enemy": "all enemies", "ally": "all allies"}[ability.target]
        line = " and on the line to it" if ability.pierce else ""
        return f"{who} in one {game.place}{line}, {reach}"
    who = "one enemy" if ability.target == "enemy" else "one ally or yourself"
    return f"{who}, {reach}"


def _results(game: PrintedGame, ability: Ability) -> list[str]:
    kind, borders = ability.target, _BORDERS[ability.crosses]

    def far(steps: int) -> str:
        return f"up to {counted(steps, game.place, game.places)} {borders}"

    mending = _given((f"heal {ability.healing}", ability.healing), ("cleanse", ability.cleanse))
    on_target = _given((f"deal\u00a0{ability.damage} damage", ability.damage))
    on_target += mending if kind in ("ally", "self") else []
    on_target += _given(
        (f"{'gain' if kind == 'self' else 'give'} {_statuses(ability.effects)}", ability.effects),
        (f"push {far(ability.push)}", ability.push),
        (f"pull {far(ability.pull)}", ability.pull),
    )
    said = ["; ".join(on_target)]
    if kind == "both":
        said = [said[0] and f"enemies: {said[0]}", f"allies: {'; '.join(mending)}"]
    elif kind == "enemy" and ability.healing:
        said.append(f"you heal {ability.healing} for each hit")
    on_user = _given(
        (f"gain {_statuses(ability.self_effects)}", ability.self_effects),
        (f"dash {far(ability.dash)}", ability.dash),
    )
    if on_user:
        if_hit = "if it hits, you " if ability.check else "" if kind == "self" else "you "
        said.append(if_hit + " and ".join(on_user))
    return said


def _given(*phrases: tuple[str, object]) -> list[str]:
    """Those phrases whose key has a value."""
    return [words for words, value in phrases if value]


def _statuses(effects: tuple[Effect, ...]) -> str:
    named = (
        f"{e.title} ({', '.join(status_changes(e))}; timer\u00a0{timer_of(e)})" for e in effects
    )
    return listed(named, len(effects))
