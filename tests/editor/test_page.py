"""The page in a real Chromium, worked by pointer and keys. What counts is the file."""

import io
import re

import numpy as np
import pypdfium2
import pytest
import shapely
from PIL import Image
from playwright.sync_api import expect

from mapkit.api.maps import load
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.model import Crossing, Expectation
from tests.boards import classed, drawn, shaped
from tests.editor.driving import LEVEL


def at(board, x, y):
    (found,) = (r for r in board.regions.values() if shapely.contains_xy(r.shape, x, y))
    return found


def washed(designer, kind):
    marks = designer.page.locator(f"#layer-wash .{kind}")
    marks.first.wait_for()
    return set(marks.evaluate_all("all => all.map(mark => mark.dataset.region)"))


def test_the_whole_job_from_a_dropped_screenshot_to_the_pdf(editor, designer, screenshot):
    page, (west, middle, east) = designer.page, [(200, 200), (420, 200), (700, 300)]
    designer.start_from(editor.address, screenshot)
    path = designer.map_file(editor.folder)
    designer.press("o")
    assert load(path).regions["region_1"].shape.symmetric_difference(LEVEL).area < 0.02 * LEVEL.area

    designer.drag((300, 50), (310, 200), (300, 350))
    designer.click((560, 60), (540, 250), (450, 350))
    designer.press("Enter", "2")
    designer.click(east)
    designer.press("b")
    designer.click((548, 170))
    designer.press("x")
    designer.click(west)
    designer.press("v")
    designer.click(east)
    designer.press("Enter")
    page.keyboard.type("High <b>roof")
    designer.press("Enter")
    designer.button("Derive")
    designer.settle()

    designer.press("s", "Escape")
    designer.click(west)
    before, ids = path.read_bytes(), [at(load(path), *spot).id for spot in (west, middle)]
    assert ids[1] in washed(designer, "lit")
    designer.click(middle)
    expect(page.locator(f'#layer-wash .dim[data-region="{ids[1]}"]')).to_have_count(1)
    flipped = path.read_bytes()
    designer.press("Control+z")
    assert path.read_bytes() == before
    page.reload()
    designer.settle()
    designer.press("Control+y")
    assert path.read_bytes() == flipped

    designer.button("Print")
    designer.type_into("Width", "40 cm")
    expect(page.get_by_text(re.compile(r"sheets?, 400 × \d+ mm"))).to_be_visible()
    sheets = page.locator("#layer-counters .pill").all_text_contents()
    with page.expect_download() as download:
        designer.button("Make the PDF")

    board = load(path)
    roof = at(board, *east)
    assert len(board.regions) == 3
    assert (roof.name, roof.elevation, roof.locked) == ("High <b>roof", 2, ("elevation",))
    assert at(board, *west).spawn == "attack"
    # The ledge made the border blue, and the click made it red.
    assert [(b.crossing, b.locked) for b in board.borders] == [(Crossing.BLOCKED, ("crossing",))]
    assert board.expect == (Expectation(ids[0], hidden=(ids[1],)),)
    assert ids[1] not in Sightlines(board).sees(ids[0])
    assert board.sight.from_ == "geometry"
    pdf = download.value.path().read_bytes()
    assert pdf == (editor.folder / "output" / f"{path.stem}.pdf").read_bytes()
    text = " ".join(p.get_textpage().get_text_bounded() for p in pypdfium2.PdfDocument(pdf))
    assert "<b>roof" in text
    assert len(sheets) > 1
    assert re.findall(r"Sheet (\w+), \d+ of", text) == sheets


def test_a_pasted_still_is_cropped_turned_and_traced_along_its_edges(editor, designer, screenshot):
    designer.start_from(editor.address, screenshot, "Perspective still", "paste")
    designer.drag((50, 50), (950, 550))
    designer.press("Enter", "p", "g")
    # Only two corners are clicked on the way round the inner one, now at (450, 250).
    designer.click((450, 350), (350, 250), (350, 60), (800, 60), (800, 350))
    designer.press("Enter")
    expect(designer.page.locator(".region")).to_have_count(1)
    board = load(designer.map_file(editor.folder))
    assert board.sight.from_ == "zones"
    assert board.regions["region_1"].shape.boundary.distance(shapely.Point(450, 250)) < 6
    designer.press("c")
    designer.button("Turn right")
    designer.settle()
    assert Image.open(load(designer.map_file(editor.folder)).picture).size == pytest.approx(
        (500, 900), abs=3
    )


def test_auto_trace_takes_the_outlines_place_and_a_stray_key_adds_nothing(
    editor, designer, screenshot
):
    designer.start_from(editor.address, screenshot)
    designer.press("o", "a")
    designer.type_into("regions", "6")
    designer.button("Trace")
    designer.settle()
    count = len(load(designer.map_file(editor.folder)).regions)
    assert 5 <= count <= 7
    expect(designer.page.get_by_text(f"Replace all {count} regions")).to_be_visible()
    designer.press("o")
    expect(designer.page.get_by_role("dialog")).to_contain_text("Outline the rest")


def test_a_region_too_small_for_its_label_shows_its_name_while_selected(designer, opened):
    opened(shaped(field=(0, 0, 6000, 4000), hut=(6000, 0, 6030, 30)))
    names = designer.page.locator("#board text:visible")
    expect(names).to_have_text(["field"])
    designer.press(",")
    expect(names).to_have_text(["field", "hut"])


def test_a_heightmap_is_lined_up_and_its_levels_dragged(designer, opened, tmp_path):
    path, page = opened(drawn("abc")), designer.page
    # Upside down, so only the matching points can put the high ground under c.
    Image.fromarray(np.repeat([[200, 100, 10]], 50, 1).repeat(50, 0).astype("u1")).save(
        tmp_path / "h.png"
    )
    designer.drop(tmp_path / "h.png")
    designer.button("The level’s heightmap")
    designer.button("Line up by matching points")
    card = page.get_by_alt_text("The heightmap")
    for spot, share in (((30, 50), 0.9), ((270, 50), 0.1)):
        designer.click(spot)
        box = card.bounding_box()
        card.click(position={"x": box["width"] * share, "y": box["height"] / 2})
        designer.settle()
    designer.button("Done lining up")

    def drag_level(number, height):
        chart, tints = page.locator(".histogram").bounding_box(), page.locator("feFuncR")
        before = tints.get_attribute("tableValues")
        page.get_by_role("slider", name=f"Level {number} begins").hover()
        page.mouse.down()
        page.mouse.move(chart["x"] + chart["width"] * (height - 10) / 190, chart["y"] + 40, steps=3)
        assert tints.get_attribute("tableValues") != before
        page.mouse.up()
        designer.settle()
        return [region.elevation for region in load(path).regions.values()]

    assert drag_level(1, 40) == [0, 1, 2]
    assert drag_level(2, 70) == [0, 2, 2]


@pytest.mark.parametrize("order", [["ring", "isle"], ["isle", "ring"]])
def test_an_island_and_the_region_round_it_can_each_be_clicked(designer, opened, order):
    isle = shapely.box(100, 100, 200, 200)
    shapes = {"isle": isle, "ring": shapely.box(0, 0, 300, 300) - isle}
    opened(shaped(**{id_: shapes[id_] for id_ in order}))
    for spot, id_ in (((150, 150), "isle"), ((50, 50), "ring")):
        designer.click(spot)
        expect(designer.page.get_by_role("textbox", name="Id")).to_have_value(id_)
    expect(designer.page.locator(".border")).to_have_count(1)


def test_shared_vertices_are_dragged_added_and_removed(designer, opened):
    path = opened(drawn("aa / bc"))

    def having(point):
        corners = {k: shapely.extract_unique_points(r.shape) for k, r in load(path).regions.items()}
        return {id_ for id_ in corners if corners[id_].dwithin(shapely.Point(point), 0.5)}

    designer.click((50, 150))
    designer.drag((100, 100), (100, 70))
    assert having((100, 70)) == {"a", "b", "c"}
    for expected in ({"b", "c"}, set()):
        designer.page.mouse.dblclick(*designer.screen((100, 150)))
        designer.settle()
        assert having((100, 150)) == expected
    text = path.read_bytes()
    designer.drag((100, 70), (100, -3))
    expect(designer.page.locator(".refusal")).to_contain_text("would cross itself")
    assert path.read_bytes() == text


def test_a_stroke_that_leaves_a_ring_whole_waits_for_the_second(designer, opened):
    path = opened(drawn("aaa / a.a / aaa"))
    designer.press("k")
    designer.drag((0, 150), (100, 150))
    expect(designer.page.locator(".unfinished")).to_have_count(1)
    designer.drag((200, 150), (300, 150))
    expect(designer.page.locator(".unfinished")).to_have_count(0)
    assert [r.shape.area for r in load(path).regions.values()] == pytest.approx(
        [40000] * 2, abs=200
    )


def test_the_rest_of_the_tools_write_what_they_show(designer, opened):
    path = opened(drawn("aabc. / dd... / ....e"))
    designer.press("m")
    designer.drag((250, 50), (350, 50))
    designer.press("h")
    designer.click((20, 20), (50, 20), (50, 50), (20, 20))
    designer.press("t")
    designer.click((120, 120), (170, 120), (170, 170), (120, 120))
    designer.press("w")
    designer.drag((0, 250), (200, 250))
    designer.button("Door")
    designer.drag((80, 250), (120, 250))
    designer.press("v")
    designer.click((40, 250))
    designer.drag((200, 250), (180, 250))
    designer.press("Escape", "l")
    designer.drag((50, 150), (450, 250))
    designer.press("z")
    designer.drag((100, 50), (300, 50))
    designer.press("x")
    designer.button("Vision Loss")
    designer.click((450, 250))
    designer.button("Objective")
    designer.click((300, 50))
    designer.press("i")
    designer.drag((450, 250), (300, 180))
    designer.press("b")
    for mode, spot in (("Opaque", (200, 50)), ("Apart", (100, 100))):
        designer.button(mode)
        designer.click(spot)
    designer.press("v")
    designer.click((100, 50))
    designer.button("Lock zones")
    designer.settle()

    board = load(path)
    a, b, d, e = board.regions.values()
    assert (len(a.shape.interiors), len(d.shape.interiors), len(board.pits)) == (1, 1, 1)
    assert (b.shape.area, b.tags) == (20000, ("objective",))
    assert [(r.zones, r.locked) for r in (a, b)] == [((1,), ()), ((1,), ("zones",))]
    assert board.walls["wall_1"].shape.length == pytest.approx(140, abs=2)
    assert [link.between for link in board.links] == [("d", "e")]
    assert e.vision_loss
    assert e.inset == pytest.approx((300, 180), abs=1)
    assert [(k.between, k.opaque, k.apart) for k in board.borders] == [
        (("a", "b"), True, False),
        (("a", "d"), False, True),
    ]


def test_a_pin_shows_its_moves_and_targets(designer, opened):
    seeing = {"zones": (1,)}
    opened(
        classed(drawn("abc", a=seeing, b={"elevation": 2}, c=seeing | {"elevation": 1}), ab="climb")
    )
    designer.press("y")
    designer.click((50, 50))
    assert washed(designer, "reached") == {"a"}
    assert designer.page.locator("[data-target]").all_text_contents() == ["+1"]
    designer.button("Climber")
    expect(designer.page.locator(".reached")).to_have_count(3)


def test_a_finding_is_zoomed_to_and_fixed_in_one_click(designer, opened):
    path, page = opened(shaped(yard=(0, 0, 3000, 2000), hut=(200, 200, 500, 500))), designer.page
    assert "overlap" in designer.findings()
    zoom = page.get_by_label("Zoom", exact=True)
    far = zoom.inner_text()
    page.locator("[data-rule=overlap] > button").first.click()
    expect(zoom).not_to_have_text(far)
    page.locator("[data-rule=overlap] .fix").click()
    designer.settle()
    assert "overlap" not in designer.findings()
    assert len(Graph(load(path)).edges) == 1


def test_a_wheel_zooms_about_the_pointer_and_two_fingers_pan(designer, opened):
    opened(drawn("abc"))
    page, spot = designer.page, designer.screen((100, 50))
    page.mouse.move(*spot)
    far = designer.screen((200, 50))[0] - spot[0]

    def roll(across, down):
        pane = page.locator(".pane > g").first
        before = pane.get_attribute("transform")
        page.mouse.wheel(across, down)
        expect(pane).not_to_have_attribute("transform", before)

    roll(0, -120)
    assert designer.screen((100, 50)) == pytest.approx(spot, abs=1)
    assert designer.screen((200, 50))[0] - spot[0] > 1.2 * far
    page.wait_for_timeout(250)  # At least this long, or the two are one gesture.
    roll(15, 10)
    assert designer.screen((100, 50)) == pytest.approx([spot[0] - 15, spot[1] - 10], abs=1)


def test_a_spire_placed_on_a_new_hex_board_changes_sight(editor, designer):
    designer.page.goto(editor.address)
    designer.button("New hex board…")
    designer.button("Create")
    designer.settle()
    path = designer.map_file(editor.folder)
    a2 = load(path).regions["A2"].shape.centroid.coords[0]
    designer.press("n")
    assert "A3" in washed(designer, "lit")
    designer.click(a2)
    assert load(path).hex.spires == ("A2",)
    assert "A3" in washed(designer, "dim")
    designer.click(a2)
    expect(designer.page.locator("#layer-wash .dim")).to_have_count(0)


def test_a_picture_of_144_megapixels_opens_and_prints(editor, designer, tmp_path):
    picture = Image.new("L", (12_000, 12_000), 20)
    picture.paste(200, (2000, 2000, 10_000, 10_000))
    picture.save(tmp_path / "huge.jpg")
    designer.start_from(editor.address, tmp_path / "huge.jpg")
    designer.press("o", "r")
    bounds = load(designer.map_file(editor.folder)).regions["region_1"].shape.bounds
    assert bounds == pytest.approx((2000, 2000, 10_000, 10_000), abs=30)
    designer.page.locator("#stage:not(.loading) .sheet").first.wait_for()
    shown = Image.open(io.BytesIO(designer.page.screenshot())).convert("L")
    assert shown.getpixel(tuple(designer.screen((3000, 3000)))) > 180
    with designer.page.expect_download() as download:
        designer.button("Make the PDF")
    assert len(pypdfium2.PdfDocument(download.value.path().read_bytes())) > 0


def test_a_reload_keeps_the_tool(designer, opened):
    opened(drawn("ab"))
    designer.press("p")
    designer.page.reload()
    expect(designer.page.locator("#board")).to_have_attribute("data-tool", "pen")
