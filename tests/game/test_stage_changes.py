"""What `diff` says of stages."""

from dataclasses import replace

import pytest

from mapkit.api.diff import diff_maps
from mapkit.api.maps import save
from mapkit.edits.regions import rename_region
from mapkit.edits.stages import set_stages
from mapkit.model import Stage
from tests.balance.table import field

POINT, ROAD = Stage(("b",), "Point"), Stage(("b", "c", "d"), "Road")
BOARD = set_stages(field("abcde"), [POINT, ROAD])


def told(*stages, attacker=None):
    changes = diff_maps(BOARD, set_stages(BOARD, stages, attacker))["changes"]
    return [change["message"] for change in changes]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"turns": 9}, '"Road" now adds 9 turns to the clock (was 12)'),
        ({"route": ("b", "c")}, '"Road" is now the road b > c (was the road b > c > d)'),
        ({"spawns": {"attack": "b"}}, 'In "Road", team attack now spawns at b (was a)'),
        ({"opens": (("d", "e"),)}, '"Road" now opens the way between d and e'),
    ],
)
def test_each_key_of_a_stage_is_one_change(keys, message):
    assert told(POINT, replace(ROAD, **keys)) == [message]


def test_a_stage_put_in_first_or_taken_out_changes_no_other():
    assert told(Stage(("a",)), POINT, ROAD) == ['The stage "Stage 1" is new: the point a, 12 turns']
    assert told(ROAD) == ['The stage "Point" is gone: the point b, 12 turns']


def test_names_and_ids_are_no_change_but_the_attacker_is():
    assert told(POINT, replace(ROAD, name="Street")) == []
    assert not diff_maps(BOARD, rename_region(BOARD, "c", "x"))["changed"]
    assert told(POINT, ROAD, attacker="defend") == ["Team defend now attacks (was attack)"]


def test_the_command_lists_them_and_draws_them(run, workspace):
    save(BOARD, "old")
    save(set_stages(BOARD, []), "new")
    said = run("diff", "old", "new", "--exit-code", "-o", "change.png", status=1).stdout
    assert "Stages\n  The game is no longer played in stages" in said
    assert (workspace / "change.png").is_file()
