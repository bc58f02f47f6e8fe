import re
from dataclasses import replace

import networkx as nx
import numpy as np
import pytest

from mapkit.balance.analysis import analyze_board
from mapkit.balance.analysis_report import analysis_report
from mapkit.balance.analysis_tables import analysis_sections
from mapkit.balance.chokepoints import find_chokepoints, journeys, narrowest_front
from mapkit.balance.plain_data import plain_data
from mapkit.balance.sight_curve import measure_sight_curve
from mapkit.edits.regions import change_region
from mapkit.game.graph import Graph
from mapkit.model import Border, Crossing
from mapkit.render.overlays import Wash
from tests.balance.table import field, hexes, mirrored
from tests.boards import classed, mosaic

STREET = "abcdefghijk"
POINT = {"tags": ("objective",)}


def analysis(board):
    return plain_data(analyze_board(board))


def typed_curve(seen):
    return measure_sight_curve(Graph(field(STREET)), dict(zip(STREET, seen, strict=True)))


def curve_of(seen):
    return plain_data(typed_curve(seen))


def bell(peak, width=0.2):
    return 1 + 9 * np.exp(-0.5 * ((np.linspace(0, 1, len(STREET)) - peak) / width) ** 2)


def test_a_true_bell_is_found_again():
    curve = curve_of(bell(0.45))
    found = [curve[key] for key in ("fit", "peak", "width", "height", "base")]
    assert found == pytest.approx([1, 0.45, 0.2, 9, 1], abs=1e-3)
    assert curve["is_bell"]


@pytest.mark.parametrize(
    ("seen", "fault"),
    [
        ([4] * 11, "the same all the way"),
        (bell(0.2, 0.1), "peaks near the attack spawn"),
        (range(11), "best at the defend spawn"),
        (11 - bell(0.5), "best at the attack spawn"),
        ([9, *[8] * 9, 9 - 1e-12], "best at the defend spawn"),
        (100 + bell(0.5), "the attack spawn sees 92%"),
        ([1, 1, 9, 1, 9, 1, 9, 1, 9, 1, 1], "a bell explains only"),
    ],
)
def test_other_shapes_are_no_bell_and_the_reason_is_given(seen, fault):
    curve = curve_of(seen)
    assert not curve["is_bell"]
    assert fault in " ".join(curve["faults"])


def test_a_curve_that_fits_70_percent_is_always_a_bell():
    street, shown = analyze_board(field(STREET)), {}
    for ripple in np.linspace(1.5, 2.5, 200):
        curve = typed_curve(bell(0.5) + ripple * (-1) ** np.arange(11) + 0.1 * ripple)
        note = analysis_sections(replace(street, sight_curve=curve))["curve"].notes[0]
        shown.setdefault(re.search(r"(?:fits|only) (\d+)%", note)[1], set()).add(curve.is_bell)
        assert curve.is_bell == (curve.fit >= 0.7)
    assert (shown["69"], shown["70"]) == ({False}, {True})


def test_the_curve_counts_the_regions_that_each_sees():
    zones = {"a": (1,), "b": (2,), "c": (2, 3), "d": (3,), "e": (4,)}
    found = analysis(field("abcde", **{id_: {"zones": z} for id_, z in zones.items()}))
    assert [point["sees"] for point in found["sight_curve"]["points"]] == [0, 1, 2, 1, 0]
    assert found["sees_most"] == ["c", "b", "d"]


def test_a_mirror_image_map_has_a_symmetric_curve():
    curve = analysis(mirrored())["sight_curve"]
    seen = [point["sees"] for point in curve["points"]]
    assert (seen, curve["peak"]) == (seen[::-1], 0.5)


def test_spawns_that_no_way_joins_have_no_curve():
    assert analysis(classed(field("abc"), bc="blocked"))["sight_curve"] is None


def test_walkers_go_round_what_climbers_go_over():
    board = field("abc def", b={"elevation": 2}, c=POINT | {"spawn": None})
    found = analysis(classed(board, ab="climb", be="climb", bc="climb"))
    assert found["distances"] == {
        "attack": {
            "objective": {"walker": 4, "climber": 2},
            "high_ground": {"walker": None, "climber": 1},
        },
        "defend": {
            "objective": {"walker": 1, "climber": 1},
            "high_ground": {"walker": None, "climber": 2},
        },
    }
    assert found["hardest_to_reach"][0] == {"region": "b", "walker": None, "climber": 1}


def test_the_only_door_is_a_chokepoint_and_two_equal_doors_are_not():
    assert analysis(field("abc"))["chokepoints"] == [
        {"region": "b", "teams": ["attack", "defend"], "traffic": 1, "detour": None}
    ]
    two_doors = analysis(field("abd acd", d={"spawn": "defend"}, c={"spawn": None}))
    assert (two_doors["chokepoints"], two_doors["narrowest_front"]) == ([], ["b", "c"])


def test_a_chokepoint_carries_all_the_routes_of_the_team_that_it_is_for():
    found = analysis(field("abcd", c=POINT))["chokepoints"]
    assert found == [{"region": "b", "teams": ["attack"], "traffic": 1, "detour": None}]


@pytest.mark.parametrize("picture", ["abc", "abcde", "abd acd"])
def test_the_key_to_the_chokepoints_has_just_the_colours_on_the_map(picture):
    board = field(picture)
    ((view,),) = analysis_report(board, analyze_board(board)).bands[-1]
    washes = {o.colour for o in view.overlays if isinstance(o, Wash)} - {"#ffffff"}
    assert washes == {c for c, text in view.key if "front" in text or "chokepoint" in text}


def test_of_equally_narrow_fronts_the_one_in_the_middle_is_named():
    assert narrowest_front(Graph(field("abcdefg"))) == ["d"]


@pytest.mark.parametrize("seed", range(4))
def test_chokepoints_and_the_front_agree_with_brute_force(seed):
    board = change_region(mosaic(36, seed), "r0", spawn="attack")
    board = change_region(board, "r35", spawn="defend")
    edges = Graph(board).edges
    shut = np.random.default_rng(seed).random(len(edges)) < 0.25
    red = [edge.between for edge, is_shut in zip(edges, shut, strict=True) if is_shut]
    red = [two for two in red if not {"r0", "r35"} & set(two)]
    graph = Graph(replace(board, borders=tuple(Border(two, Crossing.BLOCKED) for two in red)))
    walks = nx.Graph([edge.between for edge in edges if edge.between not in red])

    def steps_without(*regions):
        return nx.shortest_path_length(nx.restricted_view(walks, regions, []), "r0").get("r35")

    direct = steps_without()
    expected = {
        region: steps and steps - direct
        for region in set(walks) - {"r0", "r35"}
        if (steps := steps_without(region)) != direct
    }
    points = find_chokepoints(graph, journeys(board))
    assert {point.region: point.detour for point in points} == expected
    assert len(narrowest_front(graph)) == nx.node_connectivity(walks, "r0", "r35")
    assert steps_without(*narrowest_front(graph)) is None


def test_the_longest_sightline_comes_first_and_each_pair_once():
    lines = analysis(field("abcd", d={"zones": (2,)}))["longest_sightlines"]
    assert [(line["from"], line["to"], line["range"]) for line in lines] == [
        ("a", "c", 2),
        ("a", "b", 1),
        ("b", "c", 1),
    ]
    assert lines[0]["length"] == pytest.approx(200, abs=1)


def test_a_hex_that_needs_a_d6_counts_as_half_seen():
    board = hexes("A2", "C2", columns=3, rows=2, spires=("B1",), omit=("A1", "C1"))
    assert analysis(board)["regions"]["A2"]["sees"] == 1.5
