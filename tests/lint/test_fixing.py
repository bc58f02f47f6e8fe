"""Laws of `--fix`, on boards with many faults at once."""

from hypothesis import given, settings
from hypothesis import strategies as st
from shapely import Polygon, box

from mapkit.lint.check import check
from mapkit.lint.fixing import apply_fixes
from mapkit.model import Border, Crossing, Expectation, Link, Map, Region, Sight, pair
from tests.lint.linting import document_of, play

# Near multiples of 50, so that edges meet, just miss and just overlap.
PLACE = st.builds(lambda a, b: 50 * a + b, st.integers(0, 4), st.sampled_from([0, 0, 0, 1, -5, 5]))
SIDE = st.sampled_from([3, 45, 50, 50, 100])
BOX = st.builds(lambda x, y, w, h: box(x, y, x + w, y + h), PLACE, PLACE, SIDE, SIDE)
SHAPE = st.one_of(
    BOX, BOX, st.builds(Polygon, st.lists(st.tuples(PLACE, PLACE), min_size=4, max_size=5))
)
ID = st.sampled_from("abcdez")
PAIR = st.lists(ID, min_size=2, max_size=2, unique=True).map(lambda two: pair(*two))


def some(items, most=3):
    return st.lists(items, max_size=most).map(tuple)


def region(id_):
    return st.builds(
        Region,
        st.just(id_),
        SHAPE,
        elevation=st.integers(0, 2),
        zones=st.sets(st.integers(1, 4), max_size=3).map(sorted).map(tuple),
        vision_loss=st.sampled_from([False, False, True]),
        spawn=st.sampled_from([None, None, "attack", "defend"]),
        over=some(ID, 1),
        ignore=some(st.sampled_from(["gap", "overlap", "lone-zone", "unreachable"]), 1),
    )


BOARDS = st.builds(
    Map,
    size=st.sampled_from([None, (250, 250)]),
    sight=st.just(Sight(from_="zones")),
    regions=st.fixed_dictionaries({id_: region(id_) for id_ in "abcde"}),
    borders=some(st.builds(Border, PAIR, st.sampled_from(Crossing))),
    links=some(st.builds(Link, PAIR, st.sampled_from(Crossing))),
    expect=some(st.builds(Expectation, ID, some(ID, 2), some(ID, 1)), 1),
)


@settings(max_examples=25)
@given(BOARDS, st.booleans())
def test_fixes_settle_keep_every_region_and_when_safe_keep_play(board, unsafe):
    after = apply_fixes(document_of(board), check, unsafe=unsafe)[0]
    assert apply_fixes(after, check, unsafe=unsafe)[0].content == after.content
    assert list(after.board.regions) == list(board.regions)
    assert unsafe or play(after.board) == play(board)
