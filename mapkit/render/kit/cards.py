"""A card for each character, at the size of a playing card."""

from mapkit.model.roster import Ability, Character
from mapkit.render import fonts
from mapkit.render.blocks import Block, capitals, column, paragraph, row, words
from mapkit.render.kit.ability_words import describe_ability
from mapkit.render.kit.faces import figure, fit_name, number_disc, portrait, team_panel
from mapkit.render.kit.game import Member, PrintedGame, Side
from mapkit.render.kit.tracks import track
from mapkit.render.palette import INK, MUTED, PANEL, PAPER, RULE, dark_enough
from mapkit.render.scene import Group, Shape, line, rounded_box

CARD = 63.0, 88.0
BACK_EDGE = INK
"""One colour for both teams, so that a back printed a little askew shows nothing of the next."""
_MARGIN = 3.0
_WIDTH = CARD[0] - 2 * _MARGIN
_HEAD = 13.5
_TEXT = 2.85
_SHRINKS = (1.0, 0.93, 0.86, 0.79, 0.72, 0.64, 0.56)
"""Of a card's abilities: the first that fits is used."""
_LEAST_READABLE = 0.72
_HEALTH = "#c81e3c"


def draw_card(game: PrintedGame, side: Side, member: Member) -> Block:
    top, foot = _top(side, member), _timer(game)
    room = _room(top, foot)
    body, _ = _abilities(game, side, member.character, room)
    items = [
        top.at(_MARGIN, _MARGIN),
        body.at(_MARGIN, _MARGIN + top.height + 1.0),
        foot.at(_MARGIN, CARD[1] - _MARGIN - foot.height),
    ]
    return Block(*CARD, items)


def draw_back(side: Side, member: Member, roster: str) -> Block:
    """The team's panel, to lie on `BACK_EDGE`. No line is near the cut, which may wander."""
    width, height = CARD[0] - 10, CARD[1] - 10
    items, ink = team_panel(side, width, height, 2.5)
    face = figure(member.character, width - 12, 44)
    face = face if face.width else number_disc(side, member.number, 26)
    name = fit_name(member.name, width - 6, 13, 6.4, ink, "title", 0.5)
    team = fit_name(side.title, width - 6, 5, 3.6, ink, "bold", 0.5)
    whole = column([face, column([name, team], 0.4, 0.5)], 3.5, 0.5)
    foot = fit_name(roster, width - 8, 3.2, 2.4, ink, "regular", 0.5)
    items += [
        whole.at((width - whole.width) / 2, (height - 4 - whole.height) / 2),
        foot.at((width - foot.width) / 2, height - 5),
    ]
    return Block(*CARD, [Group(items, (5, 5))])


def crowded_cards(game: PrintedGame) -> list[str]:
    """The characters whose abilities fit their card only in print that is hard to read."""
    side, foot = game.sides[0], _timer(game)
    members = {m.character.id: m for one in game.sides for m in one.members}.values()
    rooms = ((m.character, _room(_top(side, m), foot)) for m in members)
    return [c.name for c, room in rooms if _abilities(game, side, c, room)[1] < _LEAST_READABLE]


def _room(top: Block, foot: Block) -> float:
    return CARD[1] - 2 * _MARGIN - top.height - foot.height - 2.0


def _top(side: Side, member: Member) -> Block:
    character = member.character
    figures = (
        ("Priority", str(character.priority).replace("-", "−"), 0.24),
        ("Move", str(character.movement), 0.18),
        ("Weapon range", str(character.weapon_range), 0.37),
        ("Climbs", "Yes" if character.climber else "No", 0.21),
    )
    stats = row((_stat(label, n, share * (_WIDTH - 2.4)) for label, n, share in figures), 0.8)
    numbers = range(character.health, 0, -1)
    health = track(numbers, _WIDTH, 4.6, _HEALTH, strong=character.health)
    return column(
        [_head(side, member), stats, column([capitals("Health", 1.9, MUTED), health], 0.1)], 0.9
    )


def _head(side: Side, member: Member) -> Block:
    items, ink = team_panel(side, _WIDTH, _HEAD, 1.8)
    face = portrait(member.character, _HEAD - 2.4)
    x = face.width + 2.8 if face.width else 2.6
    room = _WIDTH - x - 9.5
    title = " · ".join(filter(None, (side.title, member.character.role)))
    team = words(fonts.shorten_text(title, room, 2.6, "bold"), 2.6, "bold", ink)
    text = column([fit_name(member.name, room, 8.0, 5.6, ink, "title"), team], 0.1)
    disc = number_disc(side, member.number, 6.6)
    items += [face.at(1.2, 1.2), text.at(x, (_HEAD - text.height) / 2)]
    return Block(_WIDTH, _HEAD, [*items, disc.at(_WIDTH - 8.4, (_HEAD - 6.6) / 2)])


def _stat(label: str, value: str, width: float) -> Block:
    text = column([words(value, 3.7, "title"), capitals(label, 1.8, MUTED)], -0.2, 0.5).within(
        width - 1, 7
    )
    back = Shape(rounded_box((0, 0, width, 7.0), 1.0), PANEL)
    return Block(width, 7.0, [back, text.at((width - text.width) / 2, (7.0 - text.height) / 2)])


def _abilities(
    game: PrintedGame, side: Side, character: Character, room: float
) -> tuple[Block, float]:
    """In the order in which they are used, and by how much they had to shrink."""
    labelled: list[tuple[str, Ability]] = [
        (a.slot, a) for a in character.in_order(game.rules.order).values()
    ]
    labelled += [("swapped", weapon) for _, weapon in character.swapped_weapons]
    rule = Block(_WIDTH, 0.15, [line((0, 0), (_WIDTH, 0), colour=RULE, weight=0.15)])
    for shrink in _SHRINKS:
        width = _WIDTH / shrink
        parts = [_ability(game, side, character, *one, width) for one in labelled]
        parts += [paragraph(character.text, width, _TEXT)] if character.text else []
        parts = [part.scaled(shrink) for part in parts]
        spare = room - sum(part.height + rule.height for part in parts)
        gap = min(spare / (2 * len(parts)), 1.3)
        if gap >= 0.4:
            break
    whole = column([block for part in parts for block in (rule, part)], max(gap, 0.4))
    return whole.within(_WIDTH, room), shrink


def _ability(
    game: PrintedGame, side: Side, character: Character, label: str, ability: Ability, width: float
) -> Block:
    colour = dark_enough(side.colour)
    right = row([capitals(label, 1.8, MUTED), _check(ability)], 1.2)
    name = fit_name(ability.name, width - right.width - 1.5, 5.4, _TEXT + 0.45, INK, "bold")
    parts = [row([name.widened(width - right.width), right])]
    parts.append(paragraph(describe_ability(game, character, ability), width, _TEXT))
    if ability.cooldown > 1:
        parts.append(track(range(ability.cooldown, -1, -1), width, 4.0, colour, ready=0))
    if ability.charge:
        parts.append(track(range(ability.charge + 1), width, 4.0, colour, strong=ability.charge))
    return column(parts, 0.35)


def _check(ability: Ability) -> Block:
    if ability.check is None:
        text, fill = words("No roll", 2.3, "bold"), PANEL
    else:
        text, fill = words(f"{ability.check}+", 3.0, "bold", PAPER), INK
    width = max(text.width + 2.0, 6.5)
    back = Shape(rounded_box((0, 0, width, 3.7), 0.9), fill)
    return Block(width, 3.7, [back, text.at((width - text.width) / 2, (3.7 - text.height) / 2)])


def _timer(game: PrintedGame) -> Block:
    """Along the foot, so that tokens can lie on the table under it."""
    longest = game.longest_timer
    if not longest:
        return Block()
    label, room = capitals("Timer", 1.9, MUTED).widened(8.5), _WIDTH - 8.5
    if longest > 12:
        return row([label, words("Write down what is on it, and its turns.", 2.3, colour=MUTED)])
    each = room / longest
    cells = []
    for number in range(longest, 0, -1):
        digit = words(str(number), 2.5, "bold")
        back = Shape(rounded_box((0.2, 0, each - 0.2, 3.4), 0.6), PANEL, RULE, 0.15)
        cells.append(Block(each, 3.4, [back, digit.at((each - digit.width) / 2, 0.3)]))
    return row([label, *cells])
