"""A playtest in words and rows, the same on a terminal and in a PDF report."""

from mapkit.balance.chokepoints import NoWay
from mapkit.balance.results import Comparison, CountKind, Playtest, WinRate
from mapkit.balance.sections import ROWS, broken_road_notes, table_or_note
from mapkit.balance.team_names import name_playtest_teams
from mapkit.errors import counted, listed
from mapkit.hints import advise
from mapkit.render.report_parts import Section

_EVEN = 0.05
"""The most bias that is called even."""


def playtest_title(found: Playtest) -> str:
    return f'{counted(found.games, "game")}, seed {found.seed}, roster "{found.roster}"'


def playtest_sections(found: Playtest) -> dict[str, Section]:
    found = name_playtest_teams(found)
    sections = {"wins": _wins(found)}
    if found.stages:
        sections["stages"] = _stages(found)
    if found.against:
        sections["against"] = _against(found, found.against)
    unused = [found.regions[id_].name for id_ in found.unused]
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


def _rate(rate: WinRate) -> tuple[str, str]:
    low, high = rate.interval
    return f"{rate.rate:.1%}", f"{low:.1%} to {high:.1%}"


def _wins(found: Playtest) -> Section:
    if found.bias is None:
        notes = ["Every game was a draw. Can the teams reach the objective, and each other?"]
    elif found.favours:
        lead = f"{0.5 + found.bias:.1%} of decided games"
        notes = [f"Uneven: {found.favours} wins {lead}, which is more than luck."]
    elif found.bias > _EVEN:
        notes = ["Too few games to tell: a lead of this size could still be luck."]
    else:
        notes = ["Even, as far as this many games can tell."]
    notes += [_no_way(found, walk) for walk in found.cut_off[:ROWS]]
    if found.starter:
        notes.append("The team that starts wins {} ({}).".format(*_rate(found.starter)))
    rows = [(team, wins, *_rate(found.win_rates[team])) for team, wins in found.wins.items()]
    if found.draws:
        rows.append(("(draws)", found.draws, f"{found.draws / found.games:.1%}", ""))
    return Section("Wins", notes, ("Team", "Wins", "Rate", "95% interval"), rows)


def _no_way(found: Playtest, walk: NoWay) -> str:
    team, goal = walk.team, found.regions[walk.goal].name
    but = ", without climbing" * walk.climbers
    return f"Team {team} cannot reach its goal, {goal}{but}: " + advise("lint-says-why")


def _stages(found: Playtest) -> Section:
    names = {id_: region.name for id_, region in found.regions.items()}
    notes = [n for s in found.stages for n in broken_road_notes(s.name, s.broken, names)]
    worst = max(found.stages, key=lambda stage: stage.reached - stage.won)
    if len(found.stages) > 1 and (stopped := worst.reached - worst.won):
        share = f"{stopped / found.games:.1%} of games"
        notes.append(f'The attack is most often stopped in "{worst.name}": {share}.')
    rows = [
        (
            stage.name,
            stage.won,
            f"{stage.won / found.games:.1%}",
            *(_rate(stage.win_rate) if stage.win_rate else ("never reached", "")),
        )
        for stage in found.stages
    ]
    return Section("Stages", notes, ("Stage", "Won", "Of all", "If reached", "95% interval"), rows)


def _against(found: Playtest, old: Comparison) -> Section:
    verdict = (
        "The balance has moved by more than noise."
        if old.moved
        else "The difference is within noise. More games could detect a smaller change."
    )
    rows = [
        (
            team,
            f"{old.win_rates[team].rate:.1%}",
            f"{found.win_rates[team].rate:.1%}",
            f"{100 * moved.change:+.1f}",
            "{:+.1f} to {:+.1f}".format(*(100 * end for end in moved.interval)),
        )
        for team, moved in old.changes.items()
    ]
    head = ("Team", "Was", "Is", "Points", "95% interval")
    return Section(f"Against {old.map}", [verdict], head, rows)


def _length(found: Playtest) -> Section:
    turns = found.turns
    ways = {"objective": "on the objective", "eliminations": "by eliminations", "time": "on time"}
    if found.stages:
        ways["objective"] = "with the last stage won"
    endings = [f"{n / found.games:.1%} {ways[way]}" for way, n in found.endings.items() if n]
    spread = f"median {turns.median:g}, from {turns.shortest} to {turns.longest}"
    notes = [f"{turns.mean:.1f} turns on average ({spread}).", f"Games end {listed(endings)}."]
    return Section("Game length", notes)


def _places(found: Playtest, kind: CountKind, title: str) -> Section:
    """Each region's share of a team's total."""
    regions, teams = found.regions.values(), list(found.wins)
    totals = {team: sum(region.of(kind)[team] for region in regions) or 1 for team in teams}
    busiest = sorted(regions, key=lambda region: -sum(region.of(kind).values()))[:ROWS]
    rows = [
        (region.name, *(f"{region.of(kind)[team] / totals[team]:.1%}" for team in teams))
        for region in busiest
        if any(region.of(kind).values())
    ]
    return table_or_note(title, "Nobody fell.", ("Region", *teams), rows)
