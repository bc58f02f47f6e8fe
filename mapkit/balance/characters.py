"""What each character does in a series of games, and what stands out about it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from statistics import fmean

from mapkit.errors import counted, listed
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.fighter import Fighter, Record
from mapkit.model.roster import Ability, Character, name_swap

_RARE = 0.2
"""Uses a game. An ability below this in every style is left unused in four games of five."""
_PAST_ITS_SHARE = 0.25
"""A character decides games when its share of its team's kills is this far past an even one."""
_MOST_UNDONE = 0.5
"""A healer decides games when it undoes this share of the damage that its team takes."""
_FEWEST_GAMES = 20

_DEEDS = [deed.name for deed in fields(Record)]


@dataclass(frozen=True)
class CharacterResult:
    """Each figure is for one game, and for one of the character where a team fields several."""

    name: str
    damage: float
    healing: float
    kills: float
    falls: float
    uses: dict[str, float]


ByTeam = dict[str, dict[str, CharacterResult]]
"""By team, and then by the character's id."""


@dataclass
class CharacterTally:
    """Totals by team and character id: of each field of a `Record`, and of uses by their source."""

    deeds: Counter[tuple[int, str, str]] = field(default_factory=Counter)
    uses: Counter[tuple[int, str, str]] = field(default_factory=Counter)

    def update(self, other: "CharacterTally") -> None:
        self.deeds.update(other.deeds)
        self.uses.update(other.uses)

    def count(self, fighters: list[Fighter]) -> None:
        deeds, uses = self.deeds, self.uses
        for fighter in fighters:
            team, id_ = fighter.team, fighter.character.id
            for deed in _DEEDS:
                if amount := getattr(fighter.record, deed):
                    deeds[team, id_, deed] += amount
            for skill in fighter.all_skills:
                if skill.uses:
                    uses[team, id_, skill.source] += skill.uses


def summarise_characters(arena: Arena, tally: CharacterTally, games: int) -> ByTeam:
    found: ByTeam = {team: {} for team in arena.teams}
    for number, team in enumerate(arena.teams):
        for id_, fielded in Counter(one.id for one in arena.lineups[number]).items():
            character, lives = arena.roster.characters[id_], games * fielded
            own = {*character.sources, *(name_swap(e) for e, _ in character.swapped_weapons)}
            found[team][id_] = CharacterResult(
                character.name,
                **{deed: round(tally.deeds[number, id_, deed] / lives, 3) for deed in _DEEDS},
                uses={
                    label: round(tally.uses[number, id_, source] / lives, 3)
                    for source, label in _label_abilities(arena, character).items()
                    if source in own or (number, id_, source) in tally.uses
                },
            )
    return found


def _label_abilities(arena: Arena, character: Character) -> dict[str, str]:
    """By source, all that it could use. Those that share a name are told apart: `Jab (basic 2)`."""
    handed = [(e, e.weapon) for e in arena.roster.effects.values() if e.weapon]
    swaps = {name_swap(e): weapon for e, weapon in (*character.swapped_weapons, *handed)}
    names = {source: ability.name for source, ability in (character.sources | swaps).items()}
    counts = Counter(names.values())
    return {s: f"{name} ({s})" if counts[name] > 1 else name for s, name in names.items()}


def remark_on_characters(
    arena: Arena, styles: Mapping[str, ByTeam], games: int, turns: float
) -> list[str]:
    """Who decides games, and which abilities are hardly used, in games of so many `turns`."""
    if games < _FEWEST_GAMES:
        return []
    remarks = [_remark_on_decider(arena, styles, id_) for id_ in arena.roster.characters]
    return [*filter(None, remarks), *_remark_on_rare_abilities(arena, styles, turns)]


def _remark_on_decider(arena: Arena, styles: Mapping[str, ByTeam], id_: str) -> str:
    """Styles count together. A character is judged in the team in which it stands out most."""
    kills, undone = [], []
    for number, team in enumerate(arena.teams):
        ours, theirs = arena.lineups[number], arena.lineups[1 - number]
        if id_ not in (one.id for one in ours):
            continue
        alone, enemy = [arena.roster.characters[id_]], arena.teams[1 - number]
        even = 1 / max(1, sum(any(a.damage for a in _list_abilities(one)) for one in ours))
        share = _total(styles, team, alone, "kills") / (_total(styles, team, ours, "kills") or 1)
        if share >= even + _PAST_ITS_SHARE:
            kills.append((share, even))
        if taken := _total(styles, enemy, theirs, "damage"):
            undone.append(_total(styles, team, alone, "healing") / taken)
    name = arena.roster.characters[id_].name
    if kills:
        share, even = max(kills)
        return (
            f"{name} decides games: it makes {share:.0%} of its team's kills, where an even share "
            f"is {even:.0%}."
        )
    if undone and max(undone) >= _MOST_UNDONE:
        return f"{name} decides games: it heals {max(undone):.0%} of the damage its team takes."
    return ""


def _total(styles: Mapping[str, ByTeam], team: str, lineup: list[Character], deed: str) -> float:
    return sum(getattr(found[team][one.id], deed) for found in styles.values() for one in lineup)


def _remark_on_rare_abilities(
    arena: Arena, styles: Mapping[str, ByTeam], turns: float
) -> Iterator[str]:
    for id_, character in arena.roster.characters.items():
        results = [team[id_] for found in styles.values() for team in found.values() if id_ in team]
        labels = _label_abilities(arena, character)
        for source, ability in character.sources.items() if results else ():
            uses = [result.uses[labels[source]] for result in results]
            if max(uses) < _RARE and not ability.is_only_text:
                often = "never used"
                if any(uses):
                    often = f"hardly ever used: about once in {1 / fmean(uses):.0f} games"
                why = _explain_rarity(arena, ability, turns)
                yield f"{character.name}'s {labels[source]} is {often}.{why}"


def _explain_rarity(arena: Arena, ability: Ability, turns: float) -> str:
    charging = -(-ability.charge // arena.rules.charge_per_turn)
    if charging > turns / 2:
        lasts = counted(round(turns), "turn")
        return (
            f" It charges for {counted(charging, 'turn')} on the board, and a game lasts {lasts}."
        )
    if ability.cleanse and not any(e.is_harmful for e in arena.roster.effects.values()):
        return " No status in this roster is harmful."
    return " The bots seldom had a target on which it would do any good."


def name_unplayed_abilities(arena: Arena) -> str:
    """Those that are nothing but the designer's own words, which no bot can follow."""
    fielded = (ability for lineup in arena.lineups for one in lineup for ability in one.abilities)
    return listed(dict.fromkeys(f'"{a.name[:40]}"' for a in fielded if a.is_only_text), 4)


def _list_abilities(character: Character) -> list[Ability]:
    return [*character.abilities, *(weapon for _, weapon in character.swapped_weapons)]
