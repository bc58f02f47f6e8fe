"""The rules of a turn in words. Each says what `game/engine/` does with this roster.

A rule that nothing in the roster or on the board can bring into play is left out.
"""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from mapkit.errors import counted, listed
from mapkit.model.panels import has_storeys
from mapkit.render.blocks import Block
from mapkit.render.kit import hero_words
from mapkit.render.kit.game import PrintedGame


class Clause(NamedTuple):
    """A paragraph with its first words in bold, and perhaps a symbol beside it."""

    lead: str
    text: str
    symbol: Block | None = None


Topic = tuple[str, list[Clause]]
"""A heading and its paragraphs."""


def turn_topics(game: PrintedGame) -> list[Topic]:
    return [
        ("A turn", list(_turn(game))),
        ("Who acts when", list(_order(game))),
        ("Using an ability", list(_explain_abilities(game))),
        ("Falling", list(_explain_falls(game))),
        ("Dashes, pushes and pulls", list(_explain_pushes(game))),
        ("Lethal pits", list(starmap(Clause, hero_words.explain_pits(game)))),
        ("Health packs", list(starmap(Clause, hero_words.explain_packs(game)))),
    ]


def status_clauses(game: PrintedGame) -> Iterator[Clause]:
    yield Clause(
        "",
        "A status works at once, even for the next ability, until its timer runs out. Lay its "
        "token below its bearer’s card, at its timer number. Different statuses add up. The same "
        "one does not: move its token back to the start. Movement, range and damage never go "
        "below 0.",
    )
    effects = game.effects
    notes = (
        ("A change to range is to all of the bearer’s abilities.", [e.range for e in effects]),
        ("“Cannot climb” outranks “climbs”.", [e.climbing is False for e in effects]),
        (
            "One that no enemy can target is left out of their area abilities too.",
            [not e.targetable for e in effects],
        ),
        ("Whatever its statuses, a character still holds ground.", [True]),
    )
    yield Clause("", " ".join(note for note, applies in notes if any(applies)))
    yield from starmap(Clause, hero_words.explain_special_statuses(game))


def _turn(game: PrintedGame) -> Iterator[Clause]:
    rules, place = game.rules, game.place
    yield Clause("", "The teams own turns alternately. Only the owner moves, but both attack.")
    later = "; later, the fallen whose timer has run out" if rules.respawns else ""
    yield Clause(
        "1. Enter.",
        f"Characters of both teams enter at their own team’s spawn, with full health: on turn 1, "
        f"everyone{later}. They can move and act in that same turn. A spawn protects nobody.",
    )
    enemies = (
        f"A move ends on entering a {place} with an enemy in it, but may begin in one."
        if rules.enemies_block
        else "Enemies never stop a move."
    )
    yield Clause(
        "2. Move.",
        f"The owner may move each of its characters once, up to its Move in {game.places}. Any "
        f"number from either team may share a {place}, and may stand anywhere in it. {enemies}",
    )
    yield Clause("3. Attack.", "Every character on the board, of both teams, acts once.")
    steps = []
    if any(effect.damage_per_turn or effect.healing_per_turn for effect in game.effects):
        steps.append("Statuses take and give their health for the turn.")
    if any(ability.charge for ability in game.abilities):
        steps.append(f"Every character on the board gains {rules.charge_per_turn} charge.")
    if any(ability.cooldown > 1 for ability in game.abilities):
        steps.append("Every cooldown goes down by 1, even one that was set in this turn.")
    if game.longest_timer:
        steps.append(
            "All on a timer goes down by 1, even if just put there; what was at 1 runs out."
        )
    steps.append("Then score, as “How to win” says, and the other team owns the next turn.")
    yield Clause("4. End.", "This is for both teams, whoever owns the turn. " + " ".join(steps))


def _order(game: PrintedGame) -> Iterator[Clause]:
    rules = game.rules
    yield Clause(
        "Priority.",
        "The highest acts first. A character finishes all that it does before the next begins, and "
        "every result counts at once.",
    )
    ties = (
        "the turn’s owner picks one of its characters to act, then the other team picks one, and "
        "so on by turns. A team with nobody left to pick is passed over. A character that is "
        "picked and does nothing has still acted. Each priority begins again with the owner."
        if rules.alternate_ties
        else "all the characters of the turn’s owner act first, and then the other team’s. Each "
        "team picks its own order."
    )
    idle = [] if rules.fallen_act else ["has fallen"]
    if any(not effect.can_act for effect in game.effects):
        idle.append("cannot act")
    passed = f" One that {' or '.join(idle)} is not picked." if idle else ""
    yield Clause("Ties.", f"At equal priority, {ties}{passed}")
    names = {"weapon": "its weapon", "basic": "its basic ability", "ultimate": "its ultimate"}
    if any(sum(a.slot == "basic" for a in one.abilities) > 1 for one in game.characters):
        names["basic"] = "its basic abilities (from the top of its card)"
    slots = [names[s] for s in rules.order if any(s == a.slot for a in game.abilities)]
    each = ", in that order, each once if it is ready. It may skip any, and aim each anew"
    yield Clause("Acting.", f"A character may use {listed(slots)}{each if slots[1:] else ' once'}.")


def _explain_abilities(game: PrintedGame) -> Iterator[Clause]:
    rules, abilities, place = game.rules, game.abilities, game.place
    allies = (
        " You are your own ally." if any(a.target in ("ally", "both") for a in abilities) else ""
    )
    alone = " An ability that names no target is for its user."
    yield Clause(
        "Aim.",
        "Choose a target that is in sight and within the range in the ability’s own text: see the "
        "player aid. "
        f"Your own {place} is always in sight, at range 0.{allies}"
        + (alone if any(a.target == "self" for a in abilities) else ""),
    )
    if game.board.kind.spires:
        cost = "is still paid for" if rules.spent_if_unseen else "costs nothing"
        yield Clause(
            "Sight roll.",
            "Where a Spire calls for one, roll a d6 first, once for each use. Even sees. On an odd "
            f"roll the ability does nothing, {cost}, and cannot be tried again in this turn.",
        )
    yield from _explain_costs(game)
    sure = (
        f"A 1 always misses, and {_a(rules.die)} always hits."
        if rules.sure_rolls
        else "No face is a sure hit or a sure miss."
    )
    is_flat = not has_storeys(game.board) and not any(
        r.elevation for r in game.board.regions.values()
    )
    height = (
        " Add 1 to the check for each level that the target, enemy or ally, is above you, and take "
        "1 off for each level below."
        + (
            " If the target is on another floor, ignore levels: add 1 for each storey above, or "
            "take 1 off for each below, at most 2."
            if has_storeys(game.board)
            else ""
        )
    )
    yield Clause(
        "Roll.",
        f"Roll one d{rules.die}. It hits if it is at least the check (3, for a card’s “3+”)."
        + ("" if is_flat else height)
        + f" {sure} Roll even if the result is certain. “No roll” always hits.",
    )
    if any(a.strikes_all for a in abilities):
        first = ", enemies first" if any(a.target == "both" for a in abilities) else ""
        yield Clause(
            f"A whole {place}.",
            f"Roll separately for each target in it{first}, in the order of the numbers on their "
            "cards, and settle each before the next. It harms none of your own team.",
        )
    yield from starmap(Clause, hero_words.explain_lines(game))
    yield from _explain_hits(game)


def _explain_costs(game: PrintedGame) -> Iterator[Clause]:
    rules = game.rules
    if longest := max((a.cooldown for a in game.abilities if a.cooldown > 1), default=0):
        example = min(longest, 3)
        yield Clause(
            "Cooldown.",
            "On use, hit or miss, put its marker on the track’s highest number. It can be used "
            f"again when back at Ready: with cooldown {example}, used on turn 1, that is turn "
            f"{1 + example}. An ability with no track is ready every turn.",
        )
    if any(ability.charge for ability in game.abilities):
        earned = (
            f" Each use of a weapon that hits anyone gives its user {rules.charge_per_hit} more."
        )
        yield Clause(
            "Charge.",
            "An ability with a charge track can be used only when that is full. On use, hit or "
            "miss, it goes back to 0. A gain goes on each of a character’s charge tracks."
            + (earned if rules.charge_per_hit else ""),
        )


def _explain_hits(game: PrintedGame) -> Iterator[Clause]:
    abilities, said = game.abilities, ["Take the damage off the target’s health."]
    if any(effect.damage or effect.damage_taken for effect in game.effects):
        said.append(
            "The user’s and the target’s statuses change it, but add none to an ability that has "
            "no damage."
        )
    if any(ability.healing for ability in abilities):
        said.append("Healing stops at full health.")
    if any(ability.effects for ability in abilities):
        said.append("Then the target gets any status, which is too late to change this hit.")
    if any(a.self_effects and (a.check or a.target != "self") for a in abilities):
        said.append("What the user gains comes once, after all the rolls, if any hit.")
    yield Clause("A hit.", " ".join(said))


def _explain_falls(game: PrintedGame) -> Iterator[Clause]:
    rules = game.rules
    counts = not game.board.stages
    after = (
        "If it has not yet acted in this turn, it still does, from where it fell and with its "
        "statuses, but it cannot be a target, even its own. Then it leaves the board, and "
        "loses them."
        if rules.fallen_act
        else "It leaves the board at once, loses its statuses, and does not act if it has yet to."
    )
    credit = " The other team counts an elimination." if counts else ""
    yield Clause("", f"At 0 health a character falls. {after}{credit}")
    if not rules.respawns:
        yield Clause("", "The fallen do not come back.")
        return
    said = (
        f"Lay its piece below its card, at {game.respawn_timer} on the timer. It sits out "
        f"{counted(rules.respawn_turns, 'whole turn')}: one that falls on turn 3 enters on turn "
        f"{3 + game.respawn_timer}."
    )
    if any(ability.cooldown > 1 for ability in game.abilities):
        said += " Its cooldowns keep running."
    if any(ability.charge for ability in game.abilities):
        kept = " It keeps its charge, but gains none while off the board."
        said += kept if rules.keep_charge else " It comes back with no charge."
    yield Clause("Coming back.", said)


def _explain_pushes(game: PrintedGame) -> Iterator[Clause]:
    abilities, place = game.abilities, game.place
    if not any(a.dash or a.push or a.pull for a in abilities):
        return
    yield Clause(
        "",
        "The user’s player chooses the steps, and may take fewer, or none. The card says which "
        "borders they cross, for climbers and walkers alike; a link counts as a border of its "
        "colour. Enemies never stop them. Whoever acts later aims from the new place, and at it.",
    )
    if any(ability.dash for ability in abilities):
        yield Clause(
            "Dash.",
            "The user moves, in any direction, after all the ability’s rolls and pushes. One that "
            "has fallen or cannot move does not dash.",
        )
    if any(ability.push or ability.pull for ability in abilities):
        yield Clause(
            "Push, pull.",
            "After all the rolls, move each target that was hit and survives, but never the user. "
            "Each step "
            f"must be to a {place} one further from the user, for a push, or one nearer, for a "
            "pull, as range is counted. It works on one that cannot move.",
        )
    yield from starmap(Clause, hero_words.explain_ledges(game))


def _a(number: int) -> str:
    return f"{'an' if str(number)[0] == '8' or number in (11, 18) else 'a'} {number}"
