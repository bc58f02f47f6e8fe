"""A map names its roster, and rosters are linted, compared and played against their past."""

import json
import subprocess
from dataclasses import fields, replace

import pytest

from mapkit import diff_maps, lint_maps, load, playtest_map, save
from mapkit.game.difference import find_roster_changes
from mapkit.model.roster import Ability, Character, Effect, Roster, Rules
from tests.balance.table import SIX_FILE, hero, mirrored, with_pack, with_pit
from tests.boards import ROOT
from tests.render.printouts import printed, sized
from tests.render.test_pages import words_of

SNIPER = 'name = "Long taper", check = 5, damage = 5'


@pytest.fixture
def six(workspace):
    """The roster of a workspace with one map, all committed."""
    path = workspace / "rosters" / "six.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(SIX_FILE.read_bytes())
    save(replace(sized(with_pit(mirrored(), "r"), 180), roster=path), "lanes")
    for words in ("init -q -b main", "add -A", "-c user.name=a -c user.email=a@b commit -qm x"):
        subprocess.run(["git", *words.split()], check=True)
    return path


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_format_1_map_with_a_roster_a_pit_and_a_pack_opens_whole():
    board = load(ROOT / "tests" / "frozen" / "heroes_format_1.toml")
    assert board.roster == ROOT / "tests" / "frozen" / "hero_roster_format_1.toml"
    assert (board.pits["well"].lethal, board.marks["health"].healing) == (True, 3)


def test_every_job_takes_the_maps_roster_unless_told_another(run, six):
    assert 'roster = "../rosters/six.toml"' in (six.parents[1] / "maps/lanes.toml").read_text()
    assert playtest_map("lanes", games=2)["roster"] == "The Lamplighters"
    assert playtest_map("lanes", games=2, roster="default")["roster"] == "The Drovers"
    assert "Glazier" in run("playtest", "lanes", "--log").stdout
    assert json.loads(run("cooldowns", "lanes", "--format", "json").stdout)["roster"][4:8] == "Lamp"
    assert "The Lamplighters" in run("suggest", "lanes", "--games", "20").stdout


def test_the_six_print_with_every_rule_and_their_own_words(six):
    board = with_pack(load("lanes"), "d")
    text = " ".join(" ".join(map(words_of, printed(board, kit=True))).split())
    leads = [
        "A line.",
        "Absorbs.",
        "A swapped weapon.",
        "Cleanse.",
        "pit with a skull",
        "End a move here to heal 3.",
    ]
    for words in ("Lamplighters", "Glass blade", "Night light", "Sniper", "swept back.", *leads):
        assert words in text


def test_a_missing_roster_stops_a_playtest_and_a_print_and_is_a_finding(run, six):
    six.unlink()
    for command in ("playtest", "render"):
        assert "the map's roster is missing" in run(command, "lanes", status=2).stderr
    assert [f.rule for f in lint_maps(select="bad-roster").findings] == ["bad-roster"]


@pytest.mark.parametrize("place", [(), ("six",), ("rosters",), ("rosters/six.toml",), (".",)])
def test_lint_checks_a_roster_however_it_is_named(run, six, place):
    assert "1 roster" in run("lint", *place, "--select", "unused-effect").stderr
    edit(six, 'effects = ["embers"]', "area = true")
    (found,) = json.loads(
        run("lint", *place, "--select", "unused-effect", "--format", "json").stdout
    )
    assert six.read_text().split("\n")[found["line"] - 1] == "[effects.embers]"


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("charge = 8", "charge = 101", "useless-ability"),
        ("check = 5, damage = 5", "check = 7, damage = 5", "useless-ability"),
        ('role = "Tank"', 'portrait = "gone.png"', "missing-portrait"),
    ],
)
def test_a_fault_in_a_roster_is_found_on_its_line(six, old, new, rule):
    assert not lint_maps(six).findings
    edit(six, old, new)
    (found,) = lint_maps(six).findings
    assert found.rule == rule and new in six.read_text().split("\n")[found.line - 1]


def test_lint_names_a_benched_character_and_a_pit_that_nobody_can_use(six):
    edit(six, "push = 2", 'effects = ["slow"]')
    team = '["swift", "halo", "soot", "glazier", "bellows"]'
    six.write_text(f"{six.read_text()}[teams]\nattack = {team}\ndefend = {team}\n")
    found = lint_maps(select=["benched", "idle-pit"]).findings
    assert [finding.rule for finding in found] == ["idle-pit", "benched"]


def test_a_mistake_in_a_roster_is_told_as_a_rosters(run, six):
    edit(six, "absorbs", "absorb")
    assert 'did you mean "absorbs"' in run("lint", "rosters/six.toml", status=2).stderr


@pytest.mark.parametrize(
    "words",
    ["main", "main lanes", "main six", "main rosters/six.toml", "main:rosters/six.toml six"],
)
def test_diff_says_once_what_changed_in_a_roster(run, six, words):
    assert "no change in play" in run("diff", *words.split(), "--exit-code").stdout
    edit(six, SNIPER, SNIPER + "0")
    told = run("diff", *words.split(), "--exit-code", status=1).stdout
    assert told.count("Wick, Long taper: damage is now 50 (was 5)") == 1


def test_diff_of_a_revision_covers_changed_new_and_deleted_files(six):
    board = load("lanes")
    save(replace(board, pits={}), "lanes")
    six.with_stem("spare").write_bytes(six.read_bytes())
    save(replace(board, pits={}, roster=six.with_stem("spare")), "lanes")
    six.unlink()
    found = {f["file"]: [c["message"] for c in f["changes"]] for f in diff_maps("main")["files"]}
    assert found == {
        "maps/lanes.toml": ["r no longer touches a lethal pit"],
        "rosters/spare.toml": ["rosters/spare.toml is new"],
        "rosters/six.toml": ["rosters/six.toml is deleted"],
    }


def test_every_key_that_plays_is_a_change_and_no_other():
    def roster(rules=None, character=None, ability=None, effect=None):
        status = replace(Effect("e"), **effect or {})
        weapon = replace(Ability("w", damage=1, effects=(status,)), **ability or {})
        return Roster(
            {"a": replace(hero("a", weapon), **character or {})}, rules=Rules(**rules or {})
        )

    quiet = {"name", "role", "portrait", "seconds"}
    odd = {"effects": (), "self_effects": (Effect("f"),), "weapon": Ability("x"), "order": ()}
    odd |= {"basic": (Ability("x", slot="basic"),), "ultimate": Ability("x", slot="ultimate")}
    for part, kind in (
        ("rules", Rules),
        ("character", Character),
        ("ability", Ability),
        ("effect", Effect),
    ):
        for key in {field.name for field in fields(kind)} - {"id", "slot"}:
            changed = roster(**{part: {key: odd.get(key, 77)}})
            assert bool(find_roster_changes(roster(), changed)) is (key not in quiet), key


@pytest.mark.parametrize("keys", [{}, {"roster": "six"}, {"against": "main:rosters/six.toml"}])
def test_a_playtest_against_a_revision_plays_the_roster_that_it_had(six, keys):
    before = playtest_map("lanes", games=10, both_styles=False)
    edit(six, SNIPER, SNIPER + "0")
    found = playtest_map("lanes", games=10, both_styles=False, **{"against": "main"} | keys)
    assert found["against"]["characters"] == before["characters"] != found["characters"]
    assert found["roster_changes"] == ["Wick, Long taper: damage is now 50 (was 5)"]
