"""A playtest in words and rows, the same on a terminal and in a PDF report."""

from mapkit.balance.character_tables import character_sections
from mapkit.balance.chokepoints import NoWay
from mapkit.balance.results import CountKind, Playtest, StyleResult, WinRate
from mapkit.balance.sections import ROWS, broken_road_notes, table_or_note
from mapkit.balance.team_names import name_playtest_teams
from mapkit.balance.verdicts import describe_change
from mapkit.errors import counted, listed
from mapkit.hints import advise
from mapkit.render.report_parts import Section

_STYLES_DIFFER = (
    "Direct bots make for the goal, each for itself. Careful bots hold angles on it, and regroup."
)


def playtest_title(found: Playtest) -> str:
    games = counted(found.games, "game") + (" of each style" if len(found.styles) > 1 else "")
    return f'{games}, seed {found.seed}, roster "{found.roster}"'


def playtest_sections(found: Playtest) -> dict[str, Section]:
    found = name_playtest_teams(found)
    sections = {"wins": _wins(found)}
    if found.stages:
        sections["stages"] = _stages(found)
    if found.against:
        sections["against"] = _against(found, found.against.map)
    unused = [found.regions[id_].name for id_ in list_unused(found)]
    sections |= character_sections(found)
    return sections | {
        "length": _length(found),
        "stood": _places(found, "stood", "Where characters stand"),
        "kills": _places(found, "kills", "Where they kill from"),
        "falls": _places(found, "falls", "Where they fall"),
        "unused": Section(
            "Unused regions",
            [
                f"Nobody ended a turn in {listed(unused, most=30)}."
                if unused
                else "None: somebody ended a turn in every region."
            ],
        ),
    }


def list_unused(found: Playtest) -> list[str]:
    """The regions that no style of play used."""
    unused = [set(style.unused) for style in found.styles.values()]
    return [id_ for id_ in found.unused if all(id_ in ids for ids in unused)]


def _rate(rate: WinRate) -> tuple[str, str]:
    low, high = rate.interval
    return f"{rate.rate:.1%}", f"{low:.1%} to {high:.1%}"


def _wins(found: Playtest) -> Section:
    notes = [found.verdict.words, *(_no_way(found, walk) for walk in found.cut_off[:ROWS])]
    starts = [
        "{} ({}) in {} play".format(*_rate(games.starter), style)
        for style, games in found.styles.items()
        if games.starter
    ]
    if starts:
        notes.append(f"The team that starts wins {listed(starts)}.")
    if len(found.styles) > 1:
        notes.append(_STYLES_DIFFER)
    rows = []
    for style, games in found.styles.items():
        rows += [(team, style, n, *_rate(games.win_rates[team])) for team, n in games.wins.items()]
        if games.draws:
            rows.append(("(draws)", style, games.draws, f"{games.draws / games.games:.1%}", ""))
    return Section("Wins", notes, ("Team", "Style", "Wins", "Rate", "95% interval"), rows, 2)


def _no_way(found: Playtest, walk: NoWay) -> str:
    team, goal = walk.team, found.regions[walk.goal].name
    but = ", without climbing" if walk.climbers else ""
    return f"Team {team} cannot reach its goal, {goal}{but}: " + advise("lint-says-why")


def _stages(found: Playtest) -> Section:
    names = {id_: region.name for id_, region in found.regions.items()}
    notes = [n for s in found.stages for n in broken_road_notes(s.name, s.broken, names)]
    rows = []
    for style, games in found.styles.items():
        worst = max(games.stages, key=lambda stage: stage.reached - stage.won)
        if len(games.stages) > 1 and (stopped := worst.reached - worst.won):
            where = f'"{worst.name}": {stopped / games.games:.1%} of games'
            notes.append(f"In {style} play, the attack is most often stopped in {where}.")
        rows += [
            (
                *(stage.name, style, stage.won, f"{stage.won / games.games:.1%}"),
                *(_rate(stage.win_rate) if stage.win_rate else ("never reached", "")),
            )
            for stage in games.stages
        ]
    head = ("Stage", "Style", "Won", "Of all", "If reached", "95% interval")
    return Section("Stages", notes, head, rows, 2)


def _against(found: Playtest, label: str) -> Section:
    olds = {style: games.against for style, games in found.styles.items() if games.against}
    notes = describe_change(
        {style: old.winners for style, old in olds.items()},
        {style: games.winners for style, games in found.styles.items()},
        list(found.wins),
    )
    rows = [
        (
            *(team, style, f"{old.win_rates[team].rate:.1%}"),
            f"{found.styles[style].win_rates[team].rate:.1%}",
            f"{100 * shift.change:+.1f}",
            "{:+.1f} to {:+.1f}".format(*(100 * end for end in shift.interval)),
        )
        for style, old in olds.items()
        for team, shift in old.changes.items()
    ]
    head = ("Team", "Style", "Was", "Is", "Points", "95% interval")
    return Section(f"Against {label}", notes, head, rows, 2)


def _length(found: Playtest) -> Section:
    ways = {"objective": "on the objective", "eliminations": "by eliminations", "time": "on time"}
    if found.stages:
        ways["objective"] = "with the last stage won"
    notes = []
    for style, games in found.styles.items():
        turns = games.turns
        endings = [f"{n / games.games:.1%} {ways[way]}" for way, n in games.endings.items() if n]
        spread = f"median {turns.median:g}, from {turns.shortest} to {turns.longest}"
        notes.append(f"In {style} play, {turns.mean:.1f} turns on average ({spread}).")
        notes.append(f"Those games end {listed(endings)}.")
    return Section("Game length", notes)


def _places(found: Playtest, kind: CountKind, title: str) -> Section:
    """Each region's share of a team's total, in each style."""
    columns = {
        f"{team}, {style}": _share_by_region(games, kind, team)
        for style, games in found.styles.items()
        for team in games.wins
    }
    use = {id_: sum(shares[id_] for shares in columns.values()) for id_ in found.regions}
    rows = [
        (found.regions[id_].name, *(f"{shares[id_]:.1%}" for shares in columns.values()))
        for id_ in sorted(filter(use.get, use), key=lambda id_: -use[id_])[:ROWS]
    ]
    return table_or_note(title, "Nobody fell.", ("Region", *columns), rows)


def _share_by_region(games: StyleResult, kind: CountKind, team: str) -> dict[str, float]:
    total = sum(region.of(kind)[team] for region in games.regions.values()) or 1
    return {id_: region.of(kind)[team] / total for id_, region in games.regions.items()}
