import tomllib
from dataclasses import replace

import pytest

from mapkit.errors import MapkitError
from mapkit.files.roster import DEFAULT_ROSTER
from mapkit.files.roster.linking import RosterFile
from mapkit.files.roster.reader import find_roster, read_roster
from mapkit.model.roster import Ability, Character, Effect, Roster, Rules
from mapkit.model.table import keys_of
from tests.boards import ROOT

FROZEN = ROOT / "tests" / "frozen" / "roster_format_1.toml"
HEROES = FROZEN.with_name("hero_roster_format_1.toml")
SMALL = "format = 1\n[characters.ann]\nhealth = 5\nweapon = { check = 4, damage = 1 }\n"


@pytest.fixture
def read(workspace):
    def from_text(text, encoding="utf-8"):
        (workspace / "cast.toml").write_bytes(text.encode(encoding))
        return read_roster(workspace / "cast.toml")

    return from_text


def test_a_format_1_roster_opens_whole():
    slow = Effect("slow", duration=2, movement=-2)
    stun = Effect("stun", duration=1, can_move=False, can_act=False)
    fog = Effect("fogbound", 3, 1, False, 2, -1, -3, False, False, False)
    fret = Ability("Sea fret", "enemy", 5, 3, 2, 1, True, 4, 12, (fog, stun), (slow,), 62.5)
    abilities = {
        "weapon": Ability("weapon", "enemy", None, 1, 0, None, False, 1, 0, (), (), None),
        "basic": (Ability("basic", "self", self_effects=(slow,), slot="basic"),),
        "ultimate": replace(fret, slot="ultimate"),
    }
    rules = Rules(
        die=8,
        sure_rolls=True,
        fallen_act=True,
        alternate_ties=False,
        order=("basic", "weapon", "ultimate"),
        spent_if_unseen=False,
        enemies_block=True,
        charge_per_turn=2,
        charge_per_hit=1,
        keep_charge=False,
        respawns=False,
        respawn_turns=3,
        holding="majority",
        hold_to_win=5,
        eliminations_to_win=7,
        turn_limit=40,
        defender="defend",
    )
    assert read_roster(FROZEN) == Roster(
        {"heron": Character("heron", "Heron", 9, 3, True, 4, 6, **abilities)},
        "Every key",
        rules,
        {"attack": ("heron", "heron"), "defend": ("heron",)},
    )


def test_a_format_1_roster_of_heroes_opens_whole():
    burn = Effect("burn", damage_per_turn=2)
    sickle = Effect("sickle", weapon=Ability("Sickle", check=3, damage=4, effects=(burn,)))
    veil = Effect("veil", absorbs=4, healing_per_turn=1)
    weapon, *basic, ultimate = (
        Ability("weapon", damage=1, pierce=True),
        Ability("Rinse", "ally", cleanse=True, text="Hum a tune.", slot="basic"),
        Ability("basic 2", "self", self_effects=(veil,), slot="basic"),
        Ability("ultimate", "self", self_effects=(sickle,), charge=8, slot="ultimate"),
    )
    words = {"role": "Support", "text": "Never the first to speak."}
    wren = Character("wren", "wren", 8, weapon=weapon, basic=(*basic,), ultimate=ultimate, **words)
    assert read_roster(HEROES).characters == {"wren": wren}


def test_the_frozen_roster_and_the_manual_have_every_key():
    data = tomllib.loads(FROZEN.read_text("utf-8"))
    manual = (ROOT / "docs" / "reference.md").read_text("utf-8")
    movers = tomllib.loads(FROZEN.with_name("moving_roster_format_1.toml").read_text("utf-8"))
    swift, ram = (movers["characters"][name] for name in ("swift", "ram"))
    moves = swift["basic"] | ram["basic"] | ram["ultimate"]
    pictured = FROZEN.with_name("portrait_roster_format_1.toml")
    moth = tomllib.loads(pictured.read_text("utf-8"))["characters"]["moth"]
    assert read_roster(pictured).characters["moth"].portrait == FROZEN.parent / moth["portrait"]
    heroes = tomllib.loads(HEROES.read_text("utf-8"))
    wren, statuses = heroes["characters"]["wren"], heroes["effects"]
    moves |= wren["weapon"] | wren["basic"][0]
    moth |= wren
    data["effects"]["fogbound"] |= statuses["veil"] | statuses["burn"] | statuses["sickle"]
    for table, keys in (
        (RosterFile, data),
        (Rules, data["rules"]),
        (Effect, data["effects"]["fogbound"]),
        (Character, data["characters"]["heron"] | moth),
        (Ability, data["characters"]["heron"]["ultimate"] | moves),
    ):
        assert set(keys) == set(keys_of(table))
        assert [key for key in keys if f"`{key}`" not in manual] == []


def test_the_shipped_roster_has_six_whole_characters_and_shows_the_true_defaults():
    roster = read_roster(DEFAULT_ROSTER)
    assert [len(character.abilities) for character in roster.characters.values()] == [3] * 6
    assert roster.rules == Rules()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_roster_saved_on_windows_is_the_same(read, encoding):
    assert read(SMALL.replace("\n", "\r\n"), encoding) == read(SMALL)


def test_slips_are_read_as_meant(read):
    clean = 'basic = { target = "ally", effects = ["slow"] }\n[teams]\nattack = ["ann"]\n'
    typed = 'basic = { target = "Ally", effects = "Slow" }\n[teams]\nattack = "Ann"\n'
    assert read(SMALL.replace("5", '"5"') + typed) == read(SMALL + clean)


@pytest.mark.parametrize(
    ("keys", "target"),
    [
        ("healing = 1", "ally"),
        ("healing = 1, damage = 1", "enemy"),
        ('effects = ["stun"]', "enemy"),
        ('self_effects = ["slow"]', "self"),
    ],
)
def test_the_target_follows_from_what_an_ability_does(read, keys, target):
    assert read(f"{SMALL}basic = {{ {keys} }}").characters["ann"].abilities[1].target == target


@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ("movment = 2", 5, 'did you mean "movement"'),
        ("movement = -1", 5, "movement cannot be -1"),
        ("climber = True", 5, "lower case"),
        ("health = 6", 5, "health is here twice"),
        ('basic = { effects = ["stunn"] }', 5, 'did you mean "stun"'),
        ('basic = { effects = ["mail"] }\n[effects.mail]\ndamage_taken = -1', 5, "say who that is"),
        ("basic = { cooldown = 3 }", 5, "does nothing"),
        ('basic = { target = "ally", damage = 1 }', 5, "only an enemy"),
        ("[characters.ann.basic]\ndamage = 1\ncheck = 9", 7, "a d6 can never meet"),
        ("[characters.bob]\nhealth = 1", 5, 'characters.bob has no "weapon"'),
        ('[teams]\nattack = [\n"ann",\n"anne"]', 8, 'did you mean "ann"'),
        ("[teams]\nattack = []", 6, "teams.attack is empty"),
        (f"[teams]\nattack = {['ann'] * 51}", 6, "limit of 50"),
        ('[rules]\nholding = "majorty"', 6, 'did you mean "majority"'),
        ('[rules]\norder = ["weapon"]', 6, "each kind of ability once"),
        ("<<<<<<< HEAD", 5, "merge conflict"),
    ],
)
def test_a_mistake_gets_its_line_and_its_cause(read, more, line, words):
    with pytest.raises(MapkitError, match=words) as caught:
        read(SMALL + more)
    assert (caught.value.file.name, caught.value.line) == ("cast.toml", line)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format = 2\nshiny = true", "format 2"),
        ("", "not a roster"),
        ("format = 1", 'no "characters"'),
        ("format = 1\n[regions.a]", "this is a map"),
        ("#" * 1_000_001, "limit of 1,000,000"),
    ],
    ids=["newer", "empty", "nobody", "map", "huge"],
)
def test_what_is_no_roster_is_refused_by_name(read, text, words):
    with pytest.raises(MapkitError, match=words):
        read(text)


def test_a_roster_is_found_by_path_or_by_name(workspace):
    assert find_roster("default") == find_roster(None) == DEFAULT_ROSTER
    mine = workspace / "rosters" / "default.toml"
    mine.parent.mkdir()
    mine.write_text(SMALL)
    assert find_roster("Default") == find_roster("rosters\\default.toml") == mine
    with pytest.raises(MapkitError, match='did you mean "default"'):
        find_roster("defalt")


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("push = 1, pull = 1", "both push and pull"),
        ('push = 1, target = "self"', "themselves"),
        ('damage = 1, crosses = "any"', "moves nobody"),
        ('dash = 1, crosses = "red"', 'crosses cannot be "red"'),
        ('damage = 1, target = "both"', "nothing for allies"),
    ],
)
def test_an_ability_that_cannot_move_or_heal_as_it_says_is_refused(tmp_path, keys, cause):
    file = tmp_path / "r.toml"
    file.write_text(f"format = 1\n[characters.a]\nhealth = 1\nweapon = {{ {keys} }}\n")
    with pytest.raises(MapkitError, match=cause) as raised:
        read_roster(file)
    assert raised.value.line == 4


def test_a_slip_in_a_portraits_path_does_not_stop_the_roster_opening(tmp_path):
    text = FROZEN.with_name("portrait_roster_format_1.toml").read_text("utf-8")
    written = tomllib.loads(text)["characters"]["moth"]["portrait"]
    (tmp_path / "r.toml").write_text(text.replace(written, r"faces\tank.png"), "utf-8")
    assert read_roster(tmp_path / "r.toml").characters["moth"].portrait.name == "faces\tank.png"
