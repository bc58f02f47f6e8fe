"""In a real browser: what the page shows is what the file has, and what will print."""

import re
from dataclasses import replace

import pypdfium2
import pytest
from playwright.sync_api import expect
from shapely import LineString

from mapkit.api.hexes import new_hex_map
from mapkit.api.lint import reads_evidence
from mapkit.api.maps import load, save
from mapkit.api.render import render_map
from mapkit.edits.borders import set_link
from mapkit.model import Crossing, Map, Print, Sight, Wall
from tests.boards import classed, drawn, shaped


def make_pdf(designer):
    with designer.page.expect_download() as download:
        designer.button("Make the PDF")
    return download.value


def text_of(download):
    pages = pypdfium2.PdfDocument(download.path().read_bytes())
    return " ".join(page.get_textpage().get_text_bounded() for page in pages)


@pytest.mark.parametrize(
    ("key", "label", "text"),
    [
        (".", "Name", "x" * 501),
        (".", "Id", "b"),
        ("v", "Title", "x" * 501),
        ("v", "In all", "few"),
        ("v", "A region", "-1"),
        ("r", "Width", "wide"),
        ("r", "Pin", "12"),
    ],
    ids=["name", "id", "title", "zones", "per_region", "width", "pin"],
)
def test_a_refused_value_is_marked_and_esc_puts_it_back(designer, opened, key, label, text):
    opened(drawn("ab", a={"zones": (1,)}, b={"zones": (1,)}))
    page = designer.page
    designer.press(key)
    field = page.get_by_role("textbox", name=label, exact=True)
    saved = field.input_value()
    designer.type_into(label, text)
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_value(text)
    expect(field).to_be_focused()
    expect(page.locator("#status")).to_have_text("Not saved")
    designer.press("Escape")
    expect(field).to_have_value(saved)
    expect(page.locator("#status")).to_have_text("Saved")
    expect(page.locator(".refusal")).to_have_count(0)


def test_enter_sends_a_refused_value_again(designer, opened):
    path, page = opened(drawn("ab")), designer.page
    designer.press(".")
    designer.type_into("Id", "b")
    path.write_text(path.read_text().replace("regions.b", "regions.c"))
    expect(page.locator("#layer-labels")).to_contain_text("c")
    designer.press("Enter")
    assert list(load(path).regions) == ["b", "c"]
    expect(page.locator("#status")).to_have_text("Saved")


def test_a_reload_asks_before_it_loses_what_is_typed(designer, opened):
    opened(drawn("ab"))
    page = designer.page
    page.get_by_role("textbox", name="Title").click()
    page.keyboard.type("Gulch")
    expect(page.locator("#status")).to_have_text("Not saved")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    expect(page.get_by_role("textbox", name="Title")).to_have_value("Gulch")


def test_a_reload_asks_before_it_loses_an_outline(designer, opened):
    opened(drawn("ab"))
    page = designer.page
    designer.press("p")
    designer.click((20, 20), (80, 20))
    expect(page.locator("#status")).to_have_text("Not saved")
    page.once("dialog", lambda dialog: dialog.dismiss())
    with page.expect_event("dialog"):
        page.evaluate("setTimeout(() => location.reload())")
    designer.press("Escape")
    expect(page.locator("#status")).to_have_text("Saved")


def test_slow_findings_keep_their_places_while_they_are_checked_again(designer, opened):
    walls = {"w": Wall("w", LineString([(100, 0), (100, 100)]))}
    board = drawn("abc", a={"zones": (1,)}, b={"zones": (1,)})
    opened(replace(board, walls=walls, sight=Sight(from_="geometry")))
    page, before = designer.page, designer.findings()
    assert {reads_evidence(rule) for rule in before} == {True, False}
    held = []
    page.route(re.compile("findings.slow="), lambda route: held.append(route))
    with page.expect_response(re.compile("findings.token=")) as quick:
        designer.type_into("Title", "Gulch")
    quick.value.finished()
    page.wait_for_timeout(300)
    assert page.locator("#checks li").evaluate_all("all => all.map(e => e.dataset.rule)") == before
    page.unroute_all()


def test_the_pdf_is_made_at_the_width_typed_or_not_at_all(editor, designer, opened):
    path, page = opened(drawn("ab")), designer.page
    designer.press("r")
    page.get_by_role("textbox", name="Width").fill("wide")
    designer.button("Make the PDF")
    expect(page.locator(".refusal")).to_contain_text("No PDF was made")
    assert not (editor.folder / "output" / f"{path.stem}.pdf").exists()
    page.get_by_label("Paper").select_option("poster")
    designer.settle()
    page.get_by_role("textbox", name="Width").fill("900mm")
    pdf = pypdfium2.PdfDocument(make_pdf(designer).path().read_bytes())
    assert pdf[0].get_width() * 25.4 / 72 == pytest.approx(900)
    expect(page.locator(".refusal")).to_have_count(0)


def test_a_refusal_goes_when_the_file_is_mended_and_undo_is_not_promised(designer, opened):
    path, page = opened(drawn("ab")), designer.page
    good = path.read_bytes()
    path.write_bytes(good + b"oops")
    expect(page.locator("#alarm")).to_contain_text("mended")
    page.keyboard.press("2")
    page.mouse.click(*designer.screen((50, 50)))
    expect(page.locator(".refusal")).to_contain_text("cannot be read")
    path.write_bytes(good)
    expect(page.locator(".toast.note")).to_contain_text("changed outside")
    assert "Undo" not in page.locator(".toast.note").inner_text()
    expect(page.locator(".refusal")).to_have_count(0)
    path.write_bytes(good + b"# Mine\n")
    expect(page.locator(".toast.note")).to_contain_text("Undo goes back")


def test_a_message_sets_its_cause_apart_from_its_hint(designer, opened):
    opened(drawn("ab"))
    designer.press("r")
    designer.type_into("Width", "wide")
    lines = designer.page.locator(".refusal p")
    expect(lines).to_contain_text(["is not a length", "800mm"])
    cause, hint = lines.evaluate_all("all => all.map(p => +getComputedStyle(p).fontWeight)")
    assert cause > hint


def test_a_double_press_does_its_job_once(editor, designer, screenshot):
    designer.start_from(editor.address, screenshot)
    page = designer.page
    designer.drag((50, 50), (950, 550))
    page.get_by_role("button", name="Crop", exact=True).dblclick(delay=60)
    designer.settle()
    designer.press("a")
    designer.type_into("regions", "3")
    page.get_by_role("button", name="Trace", exact=True).dblclick(delay=60)
    designer.settle()
    sent = [url.split("/api/do/")[1].split("?")[0] for url in designer.requests if "/do/" in url]
    assert sent == ["frame", "trace"]
    expect(page.locator(".refusal")).to_have_count(0)


def test_a_second_press_leaves_alone_the_slider_that_took_the_buttons_place(
    editor, designer, screenshot
):
    designer.start_from(editor.address, screenshot)
    page = designer.page
    designer.drag((50, 50), (950, 550))
    designer.button("Crop")
    designer.settle()
    cropped = designer.map_file(editor.folder).read_bytes()
    slider = page.get_by_role("slider", name="Degrees to turn").bounding_box()
    designer.second_press(slider["x"] + 10, slider["y"] + slider["height"] / 2)
    assert designer.map_file(editor.folder).read_bytes() == cropped
    page.mouse.click(slider["x"] + 10, slider["y"] + slider["height"] / 2)
    designer.settle()
    assert designer.map_file(editor.folder).read_bytes() != cropped


def test_a_second_press_leaves_alone_the_board_behind_a_closed_dialog(designer, opened):
    path = opened(drawn("ab"))
    before = path.read_bytes()
    designer.press("2", "?")
    designer.button("Close")
    designer.second_press(*designer.screen((50, 50)))
    assert path.read_bytes() == before
    designer.click((50, 50))
    assert load(path).regions["a"].elevation == 2


def test_a_fix_pressed_twice_is_made_once(designer, opened):
    path = opened(classed(drawn("abcd"), ac="blocked", bd="blocked"))
    assert designer.findings().count("stale-border") == 2
    designer.page.locator("[data-rule=stale-border] .fix").first.dblclick(delay=150)
    designer.settle()
    assert len(load(path).borders) == 1
    expect(designer.page.locator(".refusal")).to_have_count(0)


@pytest.mark.parametrize("paper", ["A4", "poster"])
def test_print_gives_the_size_that_is_printed(designer, opened, tmp_path, paper):
    path = opened(replace(drawn("ab"), print=Print(width=800, paper=paper)))
    width, height = render_map(path, tmp_path / "board.pdf").size
    assert height > 410  # The legend needs room below the regions.
    designer.press("r")
    expect(designer.page.locator("#options")).to_contain_text(f"{width:.0f} × {height:.0f} mm")


def test_inches_stay_inches(designer, opened):
    path = opened(drawn("ab"))
    designer.press("r")
    designer.type_into("Width", '30"')
    designer.open(designer.page.url)
    designer.press("r")
    expect(designer.page.get_by_role("textbox", name="Width")).to_have_value("30in")
    assert load(path).print.width == 762


def test_the_preview_fades_the_picture_as_the_print_does(editor, designer, screenshot):
    designer.start_from(editor.address, screenshot)
    designer.press("o", "r")
    designer.page.locator("#stage:not(.loading) .sheet").first.wait_for()
    reds = []
    for choice in ("Full", "Faded", "None"):
        designer.button(choice)
        designer.settle()
        shot = designer.screenshot()
        reds.append([shot.getpixel(tuple(designer.screen((250, y))))[0] for y in (150, 420)])
    on_the_board, beside_it = zip(*reds, strict=True)
    assert on_the_board[0] == on_the_board[1] < on_the_board[2]
    assert beside_it[0] + 150 < beside_it[1] < beside_it[2]


def test_pins_and_counters_are_offered(designer, opened):
    opened(new_hex_map(Map(), columns=3, rows=3, spires=["B2"]))
    designer.press("r")
    plain = text_of(make_pdf(designer))
    designer.page.get_by_label("Pins to cut out").check()
    designer.page.get_by_label("Spires as counters").check()
    full = text_of(make_pdf(designer))
    assert [(words in plain, words in full) for words in ("Pins", "Spire counters")] == [
        (False, True)
    ] * 2


def test_two_maps_with_one_file_name_keep_their_own_pdfs(editor, designer):
    names = set()
    for folder in ("maps", "maps/old"):
        save(replace(drawn("ab"), name=folder), editor.folder / folder / "twin.toml")
    for folder in ("maps", "maps/old"):
        designer.open(f"{editor.address}&map={folder}/twin.toml")
        designer.press("r")
        names.add(make_pdf(designer).suggested_filename)
    assert names == {path.name for path in (editor.folder / "output").glob("*twin.pdf")}
    assert names == {"twin.pdf", "old-twin.pdf"}


def test_an_inset_dropped_on_other_regions_is_a_finding(designer, opened):
    opened(replace(shaped(room=(0, 0, 100, 100), yard=(100, 0, 300, 200)), size=(600, 400)))
    designer.press("i")
    designer.drag((50, 50), (200, 100))
    assert "inset-hides-region" in designer.findings()
    designer.drag((200, 100), (450, 100))
    assert "inset-hides-region" not in designer.findings()


def test_a_black_link_across_a_red_border_is_a_finding(designer, opened):
    opened(set_link(classed(drawn("ab"), ab="climb"), "a", "b", Crossing.OPEN))
    assert "link-crosses-red" not in designer.findings()
    designer.press("b")
    designer.click((100, 15))
    assert "link-crosses-red" in designer.findings()
