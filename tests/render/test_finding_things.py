"""What a new player must be able to find in the print without asking."""

import re
from dataclasses import replace

import pytest
import shapely

from mapkit.model import Link, Print
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.pages import legend
from mapkit.render.scene import texts
from tests.boards import drawn
from tests.render.printouts import printed, sized, text_of
from tests.storeys import stacked

pytestmark = pytest.mark.usefixtures("workspace")


def floors(**storeys):
    board = stacked({"hall": (0, 0, 100, 100), "shed": (150, 0, 250, 100)}, **storeys)
    links = Link(("hall", "shed")), Link(("hall", "room"))
    return replace(board, size=(250, 100), links=links, print=Print(width=250))


def words_of(page):
    return " ".join(text_of(page).split())


def test_the_cover_gives_the_page_of_each_part_and_the_page_has_that_number():
    board = drawn(
        "abc", a={"spawn": "red", "zones": (1,)}, b={"tags": ("objective",)}, c={"spawn": "blue"}
    )
    document = printed(sized(board, 250), kit=True)
    contents = words_of(document[0])
    for title in ("Rules", "Player aid", "Sightlines", "Score sheet"):
        number = re.search(rf"{title} page (\d+)", contents)[1]
        said = words_of(document[int(number) - 1])
        assert said.startswith(title)
        assert title == "Score sheet" or f"page {number}" in said


@pytest.mark.parametrize(
    ("panel", "high", "low", "change"),
    [
        ("up", "Up", "Main floor", 1),
        ("down", "Main floor", "Down", 1),
        ("top", "Top", "Main floor", 2),
    ],
)
def test_the_aid_works_a_shot_between_floors_and_says_stairs_give_no_sight(
    panel, high, low, change
):
    document = printed(floors(**{panel: {"room": (0, 0, 100, 100)}}))
    (aid,) = [said for said in map(words_of, document) if said.startswith("Player aid")]
    assert f"0 on “{high}”, and the target is at elevation 2 on “{low}”. That is −{change}," in aid
    assert "Stairs, drops and links give no sight by themselves" in aid


def test_a_link_on_one_floor_says_where_it_leads_on_the_side_that_faces_there():
    drawing = BoardScene(Plan(floors(up={"room": (0, 0, 100, 100)}), 250))
    marks = {
        (label.region, text.text): shapely.box(*label.box)
        for label in drawing.labelling.labels
        for text in texts([label.item])
    }
    assert marks["hall", "to shed"].distance(shapely.box(100, 0, 150, 100)) < 6
    assert marks["shed", "to hall"].distance(shapely.box(100, 0, 150, 100)) < 6
    briefs = [entry.brief for entry in legend.entries(drawing) if entry.brief]
    assert len(briefs) == len(set(briefs))
