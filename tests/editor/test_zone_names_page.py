"""Zone names, team size and the printed colours, in a real browser."""

from mapkit.api.maps import open_map
from mapkit.edits.regions import set_zones
from mapkit.render import palette
from tests.boards import classed, drawn

BOARD = set_zones(classed(drawn("abc"), ab="climb"), {"a": [4], "b": [4, 7], "c": [7]})


def test_a_zone_is_named_and_its_name_is_taken_away(opened, designer):
    path = opened(BOARD)
    designer.tool("Zones")
    designer.button("Zone 7")
    designer.type_into("Name of zone 7", "<i>South")
    assert open_map(path).board.zone_names == {7: "<i>South"}
    assert designer.page.get_by_text("zone 7 (<i>South)").count() == 1
    designer.type_into("Name of zone 7", "")
    assert open_map(path).board.zone_names == {}


def test_the_size_of_a_team_is_set_and_taken_away(opened, designer):
    path = opened(BOARD)
    designer.tool("Print")
    designer.type_into("Pins in a team", "5")
    assert open_map(path).board.print.pins_per_team == 5
    designer.type_into("Pins in a team", "")
    assert open_map(path).board.print.pins_per_team is None


def test_the_page_has_the_colours_that_print(opened, designer):
    opened(BOARD)
    printed = {f"level-{n}": colour for n, colour in palette.ELEVATIONS.items()}
    printed |= {crossing.value: colour for crossing, colour in palette.CROSSINGS.items()}
    read = "name => getComputedStyle(document.body).getPropertyValue('--' + name)"
    assert {name: designer.page.evaluate(read, name) for name in printed} == printed
