"""Maps typed by hand: each fault gives its own rule at its own severity, whatever else is wrong."""

from itertools import combinations
from pathlib import Path

import pytest

from mapkit.files.document import Document
from mapkit.lint.check import check

ERRORS = {
    "invalid-shape",
    "overlap",
    "outside-picture",
    "unknown-region",
    "stale-border",
    "duplicate-border",
    "missing-file",
    "unreachable",
    "no-zone",
    "broken-expectation",
    "spawns-apart",
    "spawn-sees-spawn",
}


def region(id_, x0, y0, x1, y1, *keys, zones="[1]"):
    shape = f"POLYGON (({x0} {y0}, {x1} {y0}, {x1} {y1}, {x0} {y1}, {x0} {y0}))"
    return "\n".join((f"[regions.{id_}]", f'shape = "{shape}"', f"zones = {zones}", *keys, ""))


def entry(table, a, b, crossing="open"):
    return f'[[{table}]]\nbetween = ["{a}", "{b}"]\ncrossing = "{crossing}"\n'


def room(id_, place, *keys, crossing=None, **more):
    """A box below the street, clear of the others."""
    text = region(id_, 120 * place, 200, 120 * place + 100, 300, *keys, **more)
    return text + (entry("borders", "street", id_, crossing) if crossing else "")


FAULTS = {
    "invalid-shape": '[regions.tie]\nshape = "POLYGON ((0 200, 100 200, 0 300, 100 300, 0 200))"\n'
    "zones = [1]\n",
    "overlap": region("shed", 120, 180, 220, 300),
    "outside-picture": region("pier", 240, 200, 340, 450),
    "gap": region("left", 360, 200, 408, 300) + region("right", 413, 200, 460, 300),
    "sliver": region("strip", 480, 200, 580, 203),
    "pin-does-not-fit": region("nook", 600, 200, 610, 210),
    "unreachable": room("vault", 6, crossing="blocked"),
    "trap": room("pit", 7, crossing="climb"),
    "open-cliff": region("lawn", 960, 200, 1060, 300)
    + region("roof", 960, 300, 1060, 400, "elevation = 2"),
    "no-zone": room("bare", 9, zones="[]"),
    "lone-zone": room("blind", 10, zones="[3]"),
    "vision-loss-in-zone": room("cellar", 11, "vision_loss = true"),
    "redundant-zone": room("hut", 12, zones="[1, 40]") + room("barn", 13, zones="[1, 40]"),
    "unused-ignore": room("porch", 14, 'ignore = ["sliver"]'),
    "duplicate-border": entry("borders", "street", "west") + entry("borders", "west", "street"),
    "stale-border": entry("borders", "west", "east", "blocked"),
    "needless-link": entry("links", "street", "east"),
    "unknown-region": entry("borders", "street", "nowhere"),
    "broken-expectation": '[[expect]]\nfrom = "west"\nsees = ["east"]\n',
}
WITH_SPAWNS = {
    "spawns-apart": room("mast", 15, "elevation = 2", 'tags = ["objective"]', crossing="climb"),
    "spawn-sees-spawn": room("camp", 16, 'spawn = "defend"'),
}


def typed(*faults, spawns=True, width=True):
    """A raised street with a yard at each end, and whatever is added."""
    teams = ['spawn = "attack"', 'spawn = "defend"'] if spawns else ["", ""]
    return (
        "format = 1\nsize = [2100, 400]\n"
        + '[print]\nwidth = "1000mm"\n' * width
        + region("street", 0, 100, 2100, 200, "elevation = 1", zones="[1, 2]")
        + region("west", 0, 0, 100, 100, teams[0])
        + region("east", 2000, 0, 2100, 100, teams[1], zones="[2]")
        + "".join(faults)
    )


def rules(text, **options):
    findings = check(Document.parse(Path("maps/typed.toml"), text.encode()), **options)
    for finding in findings:
        assert finding.severity == ("error" if finding.rule in ERRORS else "warning")
    return sorted(finding.rule for finding in findings)


@pytest.mark.parametrize("width", [True, False])
@pytest.mark.parametrize("spawns", [True, False])
def test_each_fault_alone_gives_just_its_rule(spawns, width):
    assert rules(typed(spawns=spawns, width=width)) == []
    for rule, fault in (FAULTS | WITH_SPAWNS if spawns else FAULTS).items():
        text = typed(fault, spawns=spawns, width=width)
        assert rules(text) == rules(text, select=[rule]) == [rule]


def test_no_fault_hides_another():
    faults = FAULTS | WITH_SPAWNS
    for two in combinations(sorted(faults), 2):
        assert rules(typed(*(faults[rule] for rule in two))) == list(two)
    assert rules(typed(*faults.values())) == sorted(faults)


@pytest.mark.parametrize(
    ("faults", "expected"),
    [
        (FAULTS["overlap"] + entry("borders", "shed", "east"), "overlap stale-border"),
        (FAULTS["overlap"] + FAULTS["needless-link"], "needless-link overlap"),
        (FAULTS["overlap"] + entry("borders", "shedd", "street"), "overlap unknown-region"),
        (FAULTS["invalid-shape"].replace(" 300", " 450"), "invalid-shape outside-picture"),
        (region("isle", 500, 300, 600, 410), "outside-picture unreachable"),
        (region("isle", 500, 300, 600, 303), "sliver unreachable"),
        (
            region("isle", 500, 300, 600, 400) + entry("borders", "ilse", "east"),
            "unknown-region unreachable",
        ),
        (
            region("isle", 500, 250, 600, 300) + region("reef", 500, 305, 600, 400),
            "gap unreachable",
        ),
        (
            FAULTS["trap"]
            + "".join(region(f"p{x}", x, 300, x + 50, 400) for x in range(850, 1100, 50))
            + WITH_SPAWNS["spawns-apart"],
            "spawns-apart trap",
        ),
    ],
)
def test_two_faults_in_one_place_are_both_found(faults, expected):
    assert rules(typed(faults)) == expected.split()


def test_spawns_in_sight_are_reported_as_such_even_if_an_expectation_hides_them():
    expect = '[[expect]]\nfrom = "west"\nhidden = ["camp"]\n'
    text = typed(WITH_SPAWNS["spawn-sees-spawn"], expect)
    assert rules(text) == ["spawn-sees-spawn"]
    assert rules(text, select=["broken-expectation"]) == ["broken-expectation"]


def test_a_region_moved_off_the_picture_is_one_finding():
    moved = region("isle", 500, 900, 600, 1000) + entry("borders", "isle", "street", "climb")
    assert rules(typed(moved)) == ["outside-picture"]
