import pytest

from mapkit.render.palette import TEAMS
from mapkit.render.team_colours import team_colours

RED, BLUE = TEAMS[:2]


@pytest.mark.parametrize(
    "expected",
    [
        {"attack": RED, "defend": BLUE},
        {"blue": BLUE, "red": RED},
        {"bandits": BLUE, "Team_Red": RED},
        {"red 1": RED, "red 2": BLUE},
        {"alfred": RED, "wilfred": BLUE},
    ],
)
def test_a_team_named_for_a_colour_is_drawn_in_it_and_no_two_are_alike(expected):
    assert team_colours(list(expected)) == expected
