"""A book, a shop's board, cards with backs and a virtual table, as their readers see them."""

import json
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
import shapely
from PIL import Image
from scipy import ndimage
from shapely import affinity

from mapkit import MapkitError, Team, build_maps, export_map, load, new_hex_map, render_map, save
from mapkit.edits.regions import change_region
from mapkit.model import Map
from tests.balance.table import with_pack
from tests.boards import EXAMPLE, ROOT, drawn, shaped
from tests.render.printouts import MM, pixels_of, printed, sized, text_of

pytestmark = pytest.mark.usefixtures("workspace")

GAME = sized(
    drawn(
        "abc",
        a={"spawn": "attack", "zones": (1,)},
        b={"tags": ("objective",), "zones": (1, 2)},
        c={"spawn": "defend", "zones": (2,)},
    ),
    180,
    background="none",
)


def boxes_of(page, word):
    """Where a word is, in millimetres from the page's bottom left."""
    letters = page.get_textpage()
    search = letters.search(word, match_case=True, match_whole_word=True)
    while place := search.get_next():
        letters.count_rects(*place)
        yield shapely.box(*np.array(letters.get_rect(0)) * MM)


def letter_boxes(page):
    letters = page.get_textpage()
    printing = (n for n in range(letters.count_chars()) if letters.get_text_range(n, 1).strip())
    return np.array([letters.get_charbox(n) for n in printing]) * MM


@pytest.mark.parametrize(
    ("board", "size", "trim"),
    [
        (EXAMPLE, "18x18in", (457.2, 457.2)),
        (ROOT / "maps" / "freight_yard.toml", "400x500mm", (400, 500)),
        (None, "27x18in", (685.8, 457.2)),
    ],
)
def test_a_shops_board_has_its_trim_its_bleed_its_key_and_no_letter_on_a_fold(board, size, trim):
    board = board or sized(new_hex_map(Map(), columns=11, rows=7), None, background="none")
    made = render_map(board, "shop.pdf", board=size, bleed="3mm")
    (page,) = pypdfium2.PdfDocument(made.path)
    width, height = trim
    assert np.array(page.get_trimbox()) * MM == pytest.approx(
        [3, 3, width + 3, height + 3], abs=0.01
    )
    assert np.array(page.get_bleedbox()) * MM == pytest.approx(
        [0, 0, width + 6, height + 6], abs=0.01
    )
    boxes = letter_boxes(page) - 3
    assert boxes.min() > 4 and (boxes[:, 2:] < np.subtract(trim, 4)).all()
    for axis, side in enumerate(trim):
        assert not ((boxes[:, axis] < side / 2) & (boxes[:, axis + 2] > side / 2)).any()
    assert "Anyone may cross" in text_of(page)


def test_a_shops_board_does_not_replace_the_maps_sheets():
    save(GAME, "quay")
    assert render_map("quay", board="10x10in").path == Path("output/quay-board.pdf").absolute()


def test_a_roster_is_refused_as_a_roster():
    with pytest.raises(MapkitError, match="this is a roster, not a map"):
        render_map(ROOT / "tests" / "balance" / "six.toml")


def test_a_shops_picture_runs_into_the_bleed():
    (page,) = pypdfium2.PdfDocument(render_map(EXAMPLE, "a.pdf", board="16x10in", bleed=3).path)
    pixels = pixels_of(page, 1)
    for side in (pixels[1], pixels[-2], pixels[:, 1], pixels[:, -2]):
        assert side.min(axis=1).max() < 250


@pytest.mark.parametrize("slant", [90, 45])
def test_a_shops_board_is_turned_to_fill_its_face(slant):
    lane = affinity.rotate(shapely.box(0, 0, 1000, 200), slant)
    lane = affinity.translate(lane, -lane.bounds[0], -lane.bounds[1])
    board = sized(shaped(lane=lane), None, background="none")
    (page,) = printed(board, board="600x200mm", labels=False)
    inked = np.flatnonzero((pixels_of(page, 1).min(axis=2) < 200).any(axis=0))
    assert np.ptp(inked) > 570


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("bleed", [0, 3])
def test_each_back_lies_behind_its_front(paper, bleed):
    teams = {id_: Team(id_, name) for id_, name in (("attack", "Foxes"), ("defend", "Hounds"))}
    save(replace(GAME, teams=teams), "board")
    made = render_map("board", paper=paper, kit=True, backs=True, bleed=bleed)
    first, last = map(int, re.search(r"Pages (\d+) to (\d+)", made.notes[-1]).groups())
    document, seen = pypdfium2.PdfDocument(made.path), 0
    assert first % 2 == 1
    for number in range(first - 1, last, 2):
        front, back = document[number], document[number + 1]
        # Turned on its long edge, the back is seen mirrored. Its panel is 5 mm inside the cut.
        parts, _ = ndimage.label(pixels_of(back, 4)[::-1, ::-1].max(axis=2) > 100)
        panels, _ = ndimage.label(ndimage.binary_fill_holes((parts > 0) & (parts != parts[0, 0])))
        for name in ("Lark", "Mortar", "Thistle", "Gecko", "Boiler", "Juniper"):
            for box in boxes_of(back, name):
                x, y = front.get_width() * MM - box.centroid.x, box.centroid.y
                up, across = ndimage.find_objects(panels)[panels[int(y * 4), int(x * 4)] - 1]
                card = shapely.box(
                    *np.divide((across.start, up.start, across.stop, up.stop), 4)
                ).buffer(5, join_style="mitre")
                assert sorted(np.subtract(card.bounds[2:], card.bounds[:2])) == pytest.approx(
                    [63, 88], abs=0.7
                )
                (team,) = (
                    t for t in ("Foxes", "Hounds") for b in boxes_of(back, t) if b.distance(box) < 9
                )
                for word in (name, team, "TIMER"):
                    (place,) = (one for one in boxes_of(front, word) if card.contains(one))
                # The timer begins at the foot of a card's left margin.
                corner = min(card.exterior.coords, key=lambda at: place.distance(shapely.Point(at)))
                assert place.distance(shapely.Point(corner)) == pytest.approx(5, abs=0.8)
                seen += 1
    assert seen == 12


def test_for_a_shop_each_face_of_a_card_has_its_own_trim_and_bleed():
    document = printed(GAME, board="10x10in", kit=True, backs=True, bleed="3mm")
    cards = [page for page in document if page.get_width() * MM < 100]
    assert len(cards) == 24
    for page in cards:
        assert np.array(page.get_trimbox()) * MM == pytest.approx([3, 3, 66, 91], abs=0.01)
        assert np.array(page.get_bleedbox()) * MM == pytest.approx([0, 0, 69, 94], abs=0.01)
    assert "Lark" in text_of(cards[0]) and "Lark" in text_of(cards[1])
    assert pixels_of(cards[1])[1, 1].max() < 50


def test_the_map_can_ask_for_the_kit_and_a_run_can_leave_it_out(run):
    save(sized(GAME, 180, kit=True), "board")
    run("build")
    assert any(
        "TIMER" in text_of(page)
        for page in pypdfium2.PdfDocument(Path("output/board.pdf").read_bytes())
    )
    assert not any("TIMER" in text_of(page) for page in printed(load("board"), kit=False))
    assert render_map("board", "a.svg").pages == 1
    frozen = load(ROOT / "tests" / "frozen" / "print_format_1.toml").print
    assert frozen.kit and frozen.font.name == "thai.ttf"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"board": "18in"}, "not the size of a board"),
        ({"board": "2x2in"}, "cannot be made"),
        ({"board": "18x18in", "width": 300}, "size of its own"),
        ({"backs": True}, "only the kit"),
    ],
)
def test_what_cannot_be_made_is_refused(options, cause):
    with pytest.raises(MapkitError, match=cause):
        render_map(GAME, "a.pdf", **options)


def test_a_book_has_the_cards_once_and_contents_that_lead_to_their_pages(run):
    for name in ("North/South", "Quay"):
        save(replace(GAME, name=name), name[:4].lower())
    assert "2 maps on" in run("build", "--book", "book.pdf").stdout
    document = pypdfium2.PdfDocument("book.pdf")
    marks = [(m.level, m.get_title(), m.get_dest().get_index()) for m in document.get_toc()]
    assert [title for level, title, _ in marks if not level] == [
        "Contents",
        "Roster: The Drovers",
        "North/South",
        "Quay",
    ]
    said = [text_of(page) for page in document]
    assert sum(text.count("WEAPON RANGE") for text in said[1:]) == 12
    assert sum("WHO ACTS WHEN" in text for text in said) == 1
    listed = re.findall(r"(Set-up|Rules|Player aid|Sightlines|Pieces)\s+page\s+(\d+)", said[0])
    assert len(listed) == 9
    for title, number in listed:
        assert said[int(number) - 1].startswith(title) and f"page {number}" in said[int(number) - 1]
        assert (1, title, int(number) - 1) in marks
    assert not Path("output").exists()


def test_in_a_book_one_maps_health_packs_are_no_rule_of_the_others():
    save(with_pack(replace(GAME, name="Packed"), "a"), "first")
    save(replace(GAME, name="Bare"), "second")
    build_maps(book="book.pdf")
    document = pypdfium2.PdfDocument("book.pdf")
    starts = {m.get_title(): m.get_dest().get_index() for m in document.get_toc()}
    (page,) = (n for n, page in enumerate(document) if "HEALTH PACKS" in text_of(page))
    assert starts["Packed"] < page < starts["Bare"]


def test_a_map_with_errors_is_left_out_of_the_book():
    save(GAME, "good")
    save(change_region(GAME, "b", zones=()), "bad")
    assert [bool(built.printed) for built in build_maps(book="book.pdf")] == [False, True]


def test_a_virtual_table_has_every_component_and_its_snap_points_lie_in_the_regions():
    name = "</script>[b]{en}"
    board = change_region(replace(GAME, name=name), "c", elevation=2)
    folder = export_map(board, "table", for_="tabletop", url="https://example.com/a/")
    (file,) = folder.glob("*.json")
    save_ = json.loads(file.read_text())
    assert save_["SaveName"].replace("\u200b", "") == name and "[b]" not in save_["SaveName"]
    assert save_["LuaScript"] == save_["XmlUI"] == ""
    objects = save_["ObjectStates"]
    kinds = [one["Name"] for one in objects]
    assert [kinds.count(k) for k in ("Figurine_Custom", "CardCustom", "Die_6")] == [12, 12, 1]
    assert len({one["GUID"] for one in objects}) == len(objects)
    for card in (one for one in objects if one["Name"] == "CardCustom"):
        assert list(card["CustomDeck"]) == [str(card["CardID"] // 100)]
    addresses = set(re.findall(r'"https://example.com/a/([^"?]+)', file.read_text()))
    assert addresses == {f.relative_to(folder).as_posix() for f in folder.rglob("*.*")} - {
        file.name
    }
    # A tile spans ±1 down its picture, and is turned half round.
    tile, pixels = objects[0], np.asarray(Image.open(folder / "board.jpg")).astype(int)
    height, width, _ = pixels.shape
    points = [(p["Position"]["x"], p["Position"]["z"]) for p in tile["AttachedSnapPoints"]]
    thirds = [int((width / 2 - x * height / 2) / width * 3) for x, _ in points]
    assert all(0 < height / 2 * (1 + z) < width / 3 for _, z in points)
    assert pixels[height // 10, -width // 6, 2] < 230 < pixels[height // 10, width // 6, 2]
    assert all(thirds.count(third) >= 6 for third in range(3))
    scale = tile["Transform"]["scaleZ"]
    for piece in (one for one in objects if one["Name"] == "Figurine_Custom"):
        x, z = piece["Transform"]["posX"], piece["Transform"]["posZ"]
        assert min(np.hypot(x + px * scale, z + pz * scale) for px, pz in points) < 0.01
        assert (x < 0) == piece["Nickname"].endswith("(Attack)")


def test_a_virtual_table_needs_a_real_web_address():
    with pytest.raises(MapkitError, match="not a web address"):
        export_map(GAME, for_="tabletop", url="example.com")
