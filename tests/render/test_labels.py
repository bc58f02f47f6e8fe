"""Labels never collide or leave their regions. Their boxes are measured from the scene's ink."""

import math
from dataclasses import replace

import pytest
import shapely

from mapkit.api.maps import load
from mapkit.api.shapes import import_regions
from mapkit.edits.regions import change_region
from mapkit.render.pages.windows import bounds
from mapkit.render.printing import plate_of
from mapkit.render.scale import pin_pixels, pin_width
from mapkit.render.scene import texts
from tests.boards import EXAMPLE, drawn, mosaic, real_data, shaped
from tests.render.printouts import sized

REAL = {
    "Dust II": ("counter-strike", "de_dust2", "regions.geojson"),
    "Nuke": ("counter-strike", "de_nuke", "regions.geojson"),
    "TripleA": ("triplea", "world_war_ii_revised", "polygons.txt"),
}


def drawing_of(board):
    return plate_of(board, "Test").drawing


def faults(drawing):
    """Every way in which a board's labels break the rules."""
    plan, found = drawing.plan, drawing.labelling
    labels, pin = found.labels, plan.board.print.pin
    inks = [shapely.box(*bounds(label.item)).buffer(-0.05) for label in labels]
    tree, problems = shapely.STRtree(inks), [f"{id_} has no label" for id_ in found.unplaced]
    spots = {id_: shapely.Point(at).buffer(pin / 2 - 0.1) for id_, at in found.spots.items()}
    for number, (label, ink) in enumerate(zip(labels, inks, strict=True)):
        region = plan.insets.get(label.region) or plan.shapes[label.region].buffer(plan.gap + 0.5)
        hit = {*tree.query(ink, "intersects"), *tree.query(label.leader, "intersects")} - {number}
        problems += [f"{label.region} hits {labels[other].region}" for other in hit]
        problems += [
            f"{label.region} is on the pin of {i}" for i, s in spots.items() if s.intersects(ink)
        ]
        if (
            not region.intersects(shapely.Point(label.leader.coords[-1]))
            if label.leader
            else not region.covers(ink)
        ):
            problems.append(f"{label.region} is astray")
    said = {id_: [] for id_ in plan.board.regions}
    for label in labels:
        said[label.region] += [text.text for text in texts([label.item])]
    for id_, region in plan.board.regions.items():
        zones = () if region.vision_loss else region.zones
        name = region.title.split()[0].removeprefix("r")
        if not set(map(str, zones)) <= set(said[id_]) or name not in " ".join(said[id_]):
            problems.append(f"{id_} lacks its name or a zone")
    return problems


def with_zones(board, most):
    """Give the regions 1, 2 … `most` zones in turn, and each elevation."""
    regions = {
        id_: replace(region, zones=tuple(range(8, 9 + n % most)), elevation=n % 3)
        for n, (id_, region) in enumerate(board.regions.items())
    }
    return replace(board, regions=regions)


@pytest.mark.parametrize("width", [None, 400])
def test_no_labels_collide_on_the_example(width):
    board = load(EXAMPLE)
    assert faults(drawing_of(sized(board, width or board.print.width))) == []


@pytest.mark.parametrize("name", REAL)
def test_no_labels_collide_on_real_maps(name, workspace):
    import_regions("real", real_data(*REAL[name]))
    assert faults(drawing_of(with_zones(load("real"), 4))) == []


@pytest.mark.parametrize(("seed", "width"), list(enumerate(range(130, 400, 45))))
def test_no_labels_collide_however_tight_the_board(seed, width):
    assert faults(drawing_of(sized(with_zones(mosaic(16, seed), 6), width))) == []


@pytest.mark.parametrize("gap", [shapely.box(60, 60, 240, 240), shapely.box(60, 60, 300, 240)])
def test_the_label_and_the_pin_lie_inside_a_ring_and_a_c(gap):
    shape = shapely.box(0, 0, 300, 300) - gap
    found = drawing_of(sized(shaped(bend=shape), 300)).labelling
    assert shape.covers(shapely.Point(found.spots["bend"]).buffer(6))
    assert found.labels and all(shape.covers(shapely.box(*bounds(k.item))) for k in found.labels)


def test_badges_stand_at_the_feet_of_the_pin_and_the_name_above_it():
    found = drawing_of(sized(drawn("a", a={"zones": (4,)}), 100)).labelling
    (_, y), boxes = found.spots["a"], {next(texts([k.item])).text: k.box for k in found.labels}
    assert boxes["a"][3] <= y - 5.99 and boxes["4"][1] >= y + 5.99


def test_a_region_too_small_for_its_label_gets_a_leader():
    board = sized(shaped(a=(0, 0, 100, 100), well=(100, 40, 106, 46), b=(150, 0, 200, 100)), 200)
    (label,) = [k for k in drawing_of(board).labelling.labels if k.region == "well"]
    assert board.regions["well"].shape.contains(shapely.Point(label.leader.coords[-1]))


def test_the_designer_may_place_a_label():
    board = sized(drawn("aa", a={"label": (160, 30)}), 200)
    assert math.dist(drawing_of(board).labelling.spots["a"], (160, 30)) < 1


def test_each_detached_part_of_a_region_is_named():
    labels = drawing_of(sized(drawn("aba"), 300)).labelling.labels
    assert sorted(label.box[0] > 150 for label in labels if label.region == "a") == [False, True]


def test_a_vision_loss_region_shows_no_zone():
    board = sized(drawn("a", a={"zones": (4,), "vision_loss": True}), 100)
    assert [text.text for text in texts(drawing_of(board).items)] == ["a"]


def test_the_automatic_width_is_the_smallest_at_which_the_pin_fits():
    board = shaped(a=(0, 0, 400, 400), b=(400, 0, 800, 400), c=(800, 0, 1000, 130))
    assert pin_width(board) == 100  # 12 mm in 130 px is 92.3 mm in 1,000.
    assert pin_pixels(board) == pytest.approx(120)
    assert pin_pixels(sized(board, 500)) == pytest.approx(24)


def test_neither_a_sliver_nor_an_excused_region_decides_the_width():
    rooms = {"a": (0, 0, 400, 400), "b": (400, 0, 1000, 400)}
    usual = pin_width(shaped(**rooms))
    assert pin_width(shaped(**rooms, crack=(0, 400, 1000, 401))) == usual
    nook = shaped(**rooms, nook=(0, 400, 130, 530))
    assert (
        pin_width(change_region(nook, "nook", ignore=("pin-does-not-fit",)))
        == usual
        < pin_width(nook)
    )


def test_a_callout_goes_far_to_blank_paper_rather_than_cover_a_border():
    strips = {f"s{n}": (100 + 14 * n, 100, 114 + 14 * n, 210) for n in range(9)}
    board = shaped(**strips | {"s4": (156, 100, 160, 210), "s5": (160, 100, 184, 210)})
    board = change_region(board, "s4", name="Watertower-Roof-Walkway", zones=(1, 2, 3, 4))
    drawing = drawing_of(sized(replace(board, size=(330, 310)), 330))
    (label,) = (k for k in drawing.labelling.labels if k.region == "s4")
    assert label.leader and not drawing.plan.ground.intersects(shapely.box(*label.box))
