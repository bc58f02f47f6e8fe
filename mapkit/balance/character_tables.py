"""A playtest's characters in words and rows."""

from collections.abc import Iterator
from statistics import fmean

from mapkit.balance.characters import ByTeam
from mapkit.balance.results import Playtest
from mapkit.errors import counted
from mapkit.render.report_parts import Section

_DEEDS = ("damage", "healing", "kills", "falls")
_MOST_CHANGES = 12
_CLEAR_CHANGE = 0.15
"""Against an earlier version, a figure is listed when it has moved by this share."""
_LEAST_CHANGE = 0.2
"""And by this much a game, which small figures do by luck."""


def character_sections(found: Playtest) -> dict[str, Section]:
    styles = [games.characters for games in found.styles.values()]
    fielded = [(team, id_) for team, members in found.characters.items() for id_ in members]
    rows = [
        (
            *(found.characters[team][id_].name, team),
            *(f"{_mean(styles, team, id_, deed):.1f}" for deed in _DEEDS),
        )
        for team, id_ in fielded
    ]
    head = ("Character", "Team", *(deed.title() for deed in _DEEDS))
    scope = "in an average game" + (", of both styles." if styles[1:] else ".")
    sections = {
        "characters": Section(
            "Characters", [*found.remarks, f"Figures are {scope}"], head, rows, 2
        ),
        "abilities": Section(
            "Abilities",
            [f"Uses {scope}"],
            ("Character", "Ability", *found.characters),
            list(_list_uses(found, styles)),
            2,
        ),
    }
    if found.against and found.roster_changes:
        sections["roster"] = _against(found, found.against.map, found.roster_changes)
    return sections


def _mean(styles: list[ByTeam], team: str, id_: str, deed: str) -> float:
    return fmean(getattr(style[team][id_], deed) for style in styles)


def _list_uses(found: Playtest, styles: list[ByTeam]) -> Iterator[tuple[str, ...]]:
    used = {
        (id_, one.name, name): None
        for style in styles
        for members in style.values()
        for id_, one in members.items()
        for name in one.uses
    }
    ids = list(dict.fromkeys(id_ for id_, _, _ in used))
    for id_, character, name in sorted(used, key=lambda key: ids.index(key[0])):
        figures = (
            f"{fmean(style[team][id_].uses.get(name, 0) for style in styles):.1f}"
            if id_ in members
            else ""
            for team, members in found.characters.items()
        )
        yield character, name, *figures


def _against(found: Playtest, label: str, changes: list[str]) -> Section:
    """A change that both teams share moves no win rate, so it is shown by what it does move."""
    new = [games.characters for games in found.styles.values()]
    old = [games.against.characters for games in found.styles.values() if games.against]
    notes = [f"{change}." for change in changes[:_MOST_CHANGES]]
    if more := len(changes[_MOST_CHANGES:]):
        notes.append(f"It has {counted(more, 'more change')}.")
    rows = []
    for team, members in found.characters.items():
        for id_ in (id_ for id_ in members if id_ in old[0][team]):
            for deed in _DEEDS:
                was, now = (_mean(styles, team, id_, deed) for styles in (old, new))
                if abs(now - was) >= max(_CLEAR_CHANGE * was, _LEAST_CHANGE):
                    row = members[id_].name, team, deed, f"{was:.1f}", f"{now:.1f}"
                    rows.append((abs(now - was) / (now + was), row))
    notes.append("These figures moved most." if rows else "No character's figures moved much.")
    most = [row for _, row in sorted(rows, key=lambda found: -found[0])[:_MOST_CHANGES]]
    head = ("Character", "Team", "A game", "Was", "Is")
    return Section(f"The roster, against {label}", notes, head, most, 3)
