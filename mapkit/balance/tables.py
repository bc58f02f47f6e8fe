"""The findings in words and rows, the same on a terminal and in a PDF report."""

from collections.abc import Iterator
from typing import Any

from mapkit.errors import counted, listed
from mapkit.render.report_parts import Section

Data = dict[str, Any]

_ROWS = 8
_EVEN = 0.05
"""The most bias that is called even."""


def analysis_sections(found: Data) -> dict[str, Section]:
    names = {id_: region["name"] for id_, region in found["regions"].items()}
    return {
        "curve": _curve(found["sight_curve"]),
        "distances": _distances(found, names),
        "chokepoints": _chokepoints(found, names),
        "sees": _listing(
            "Regions that see most",
            "No region sees another: give them zones, or run `mapkit derive`.",
            ("Region", "Sees", "Elevation"),
            [
                (names[r], f"{found['regions'][r]['sees']:g}", found["regions"][r]["elevation"])
                for r in found["sees_most"]
            ],
        ),
        "reach": _listing(
            "Hardest to reach, in steps from a spawn",
            "This needs a spawn, and somewhere to go.",
            ("Region", "Walker", "Climber"),
            [
                (names[row["region"]], _steps(row["walker"]), _steps(row["climber"]))
                for row in found["hardest_to_reach"]
            ],
        ),
        "lines": _listing(
            "Longest sightlines",
            "There are none.",
            ("From", "To", "Range", "Pixels"),
            [
                (names[s["from"]], names[s["to"]], _steps(s["range"]), f"{s['length']:,.0f}")
                for s in found["longest_sightlines"]
            ],
            name_columns=2,
        ),
    }


def playtest_title(found: Data) -> str:
    return f'{counted(found["games"], "game")}, seed {found["seed"]}, roster "{found["roster"]}"'


def playtest_sections(found: Data) -> dict[str, Section]:
    sections = {"wins": _wins(found)}
    if "against" in found:
        sections["against"] = _against(found)
    unused = [found["regions"][id_]["name"] for id_ in found["unused"]]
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


def _listing(
    title: str, if_none: str, head: tuple[str, ...], rows: list[Any], name_columns: int = 1
) -> Section:
    return Section(title, [], head, rows, name_columns) if rows else Section(title, [if_none])


def _steps(steps: int | None) -> str:
    return "no way" if steps is None else str(steps)


def _curve(curve: Data | None) -> Section:
    if curve is None:
        return Section("Sight curve", ["This needs two teams' spawns, and a way between them."])
    verdict = (
        f"A bell: it fits {curve['fit']:.0%}, and peaks {curve['peak']:.0%} of the way "
        f"from {curve['from']} to {curve['to']}."
        if curve["is_bell"]
        else f"Not a bell: {'; '.join(curve['faults'])}."
    )
    most = max(point["sees"] for point in curve["points"]) or 1
    ends = {0: curve["from"], 1: curve["to"]}
    rows = [
        (
            ends.get(point["position"], f"{point['position']:.0%}"),
            f"{point['sees']:.1f}",
            f"{point['bell']:.1f}",
            "#" * round(30 * point["sees"] / most),
        )
        for point in curve["points"]
    ]
    return Section("Sight curve", [verdict], ("Position", "Regions seen", "Best bell", ""), rows)


def _distances(found: Data, names: dict[str, str]) -> Section:
    title, teams = "Steps from each spawn, walker / climber", found["distances"]
    if not teams:
        return Section(title, ["The map has no spawn."])

    def row(label: str, by_team: list[Data]) -> list[str]:
        return [label, *(f"{_steps(s['walker'])} / {_steps(s['climber'])}" for s in by_team)]

    rows = []
    notes: list[str] = []
    for kind, label, ids, if_none in (
        ("objective", "objective", found["objectives"], 'No region has the tag "objective".'),
        ("high_ground", "high ground", found["high_ground"], "The board is level."),
    ):
        nearest = {team: steps[kind] for team, steps in teams.items()}
        notes += _head_starts(nearest, label) if ids else [if_none]
        if len(ids) > 1:
            rows.append(row(f"Nearest {label}", list(nearest.values())))
        for id_ in ids[:_ROWS]:
            rows.append(row(f"{names[id_]} ({label})", [*found["regions"][id_]["steps"].values()]))
    return Section(title, notes, ("To", *teams), rows)


def _head_starts(steps: dict[str, Data], goal: str) -> Iterator[str]:
    if len(steps) < 2:
        return
    leads: dict[tuple[str, str], list[str]] = {}
    for mover in ("walker", "climber"):
        ways = sorted((by[mover], team) for team, by in steps.items() if by[mover] is not None)
        if len(ways) == 1:
            before, after = f"only {ways[0][1]}'s", "can get there"
        elif not ways:
            before, after = "no", "can get there"
        elif lead := ways[1][0] - ways[0][0]:
            before, after = f"{ways[0][1]}'s", f"are {counted(lead, 'step')} nearer"
        else:
            continue
        leads.setdefault((before, after), []).append(f"{mover}s")
    said = [f"{before} {listed(movers)} {after}" for (before, after), movers in leads.items()]
    yield f"{goal.capitalize()}: {'; '.join(said) or 'the teams are equally near'}."


def _chokepoints(found: Data, names: dict[str, str]) -> Section:
    notes = []
    if not found["distances"] or (len(found["distances"]) < 2 and not found["objectives"]):
        notes.append("This needs a spawn, and an objective or another team's spawn.")
    elif not _has_a_walk(found):
        goal = "an objective" if found["objectives"] else "the other spawn"
        notes.append(f"No walker can get to {goal}.")
    elif not found["chokepoints"]:
        notes.append("None: closing any one region makes no walker's route longer.")
    if front := found["narrowest_front"]:
        notes.append(
            f"The narrowest front between the spawns is {counted(len(front), 'region')} wide: "
            f"{listed(names[id_] for id_ in front)}."
        )
    rows = [
        (
            names[point["region"]],
            listed(point["teams"]),
            f"{point['traffic']:.0%}",
            "no way" if point["detour"] is None else f"+{counted(point['detour'], 'step')}",
        )
        for point in found["chokepoints"][:_ROWS]
    ]
    return Section("Chokepoints", notes, ("Region", "For", "Its routes", "If closed"), rows, 2)


def _has_a_walk(found: Data) -> bool:
    if found["objectives"]:
        return any(by["objective"]["walker"] is not None for by in found["distances"].values())
    walks = ([by["walker"] for by in r["steps"].values()] for r in found["regions"].values())
    return any(0 in steps and any(steps) for steps in walks)


def _rate(rate: Data) -> tuple[str, str]:
    low, high = rate["interval"]
    return f"{rate['rate']:.1%}", f"{low:.1%} to {high:.1%}"


def _wins(found: Data) -> Section:
    if found["bias"] is None:
        notes = ["Every game was a draw. Can the teams reach the objective, and each other?"]
    elif found["favours"]:
        lead = f"{0.5 + found['bias']:.1%} of decided games"
        notes = [f"Uneven: {found['favours']} wins {lead}, which is more than luck."]
    elif found["bias"] > _EVEN:
        notes = ["Too few games to tell: a lead of this size could still be luck."]
    else:
        notes = ["Even, as far as this many games can tell."]
    notes += [_no_way(found, walk) for walk in found["cut_off"][:_ROWS]]
    if found["starter"]:
        notes.append("The team that starts wins {} ({}).".format(*_rate(found["starter"])))
    rows = [(team, wins, *_rate(found["win_rates"][team])) for team, wins in found["wins"].items()]
    if found["draws"]:
        rows.append(("(draws)", found["draws"], f"{found['draws'] / found['games']:.1%}", ""))
    return Section("Wins", notes, ("Team", "Wins", "Rate", "95% interval"), rows)


def _no_way(found: Data, walk: Data) -> str:
    team, goal = walk["team"], found["regions"][walk["goal"]]["name"]
    but = ", without climbing" * walk["climbers"]
    return f"Team {team} cannot reach its goal, {goal}{but}: `mapkit lint` says why."


def _against(found: Data) -> Section:
    old = found["against"]
    verdict = (
        "The balance has moved by more than noise."
        if old["moved"]
        else "The difference is within noise. More games could detect a smaller change."
    )
    rows = [
        (
            team,
            f"{old['win_rates'][team]['rate']:.1%}",
            f"{found['win_rates'][team]['rate']:.1%}",
            f"{100 * moved['change']:+.1f}",
            "{:+.1f} to {:+.1f}".format(*(100 * end for end in moved["interval"])),
        )
        for team, moved in old["changes"].items()
    ]
    head = ("Team", "Was", "Is", "Points", "95% interval")
    return Section(f"Against {old['map']}", [verdict], head, rows)


def _length(found: Data) -> Section:
    turns = found["turns"]
    ways = {"objective": "on the objective", "eliminations": "by eliminations", "time": "on time"}
    endings = [f"{n / found['games']:.1%} {ways[way]}" for way, n in found["endings"].items() if n]
    spread = f"median {turns['median']:g}, from {turns['shortest']} to {turns['longest']}"
    notes = [f"{turns['mean']:.1f} turns on average ({spread}).", f"Games end {listed(endings)}."]
    return Section("Game length", notes)


def _places(found: Data, kind: str, title: str) -> Section:
    """Each region's share of a team's total."""
    regions, teams = found["regions"].values(), list(found["wins"])
    totals = {team: sum(region[kind][team] for region in regions) or 1 for team in teams}
    busiest = sorted(regions, key=lambda region: -sum(region[kind].values()))[:_ROWS]
    rows = [
        (region["name"], *(f"{region[kind][team] / totals[team]:.1%}" for team in teams))
        for region in busiest
        if any(region[kind].values())
    ]
    return _listing(title, "Nobody fell.", ("Region", *teams), rows)
