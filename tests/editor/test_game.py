"""A game in the Play tool, in a real browser."""

import re
import shutil
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import pytest
from playwright.sync_api import expect

import mapkit
from mapkit.api.play import read_record
from mapkit.api.playtest import log_game, make_arena
from mapkit.balance.playthrough import Playthrough
from mapkit.files.history import history_folder
from mapkit.game.engine.decisions import Aim, Move, Order, Spawn
from mapkit.geometry.shapes import roomiest
from mapkit.model import Crossing, Link
from tests.balance.table import field, hexes
from tests.boards import ROOT, classed, drawn
from tests.editor.driving import serving
from tests.editor.duels import lane, write_duel
from tests.storeys import stacked

SEED = 0
WAITING_PIECE_AT = """([x, y]) => [...document.querySelectorAll(".pieces :is(.ready, .acting)")]
    .map((piece) => piece.getBoundingClientRect())
    .some((box) => x > box.left && x < box.right && y > box.top && y < box.bottom)"""


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    for part in ("maps", "source_images", "heightmaps"):
        shutil.copytree(ROOT / part, folder / part)
    with serving(folder) as server:
        server.folder, server.duel = folder, write_duel(folder)
        yield server


class Player:
    """A designer at a game, whose clicks are counted."""

    def __init__(self, designer):
        self.designer, self.page, self.clicks = designer, designer.page, 0

    def start(self, side, roster="duel"):
        self.designer.tool("Play")
        self.page.get_by_label("Roster").select_option(roster)
        self.designer.button(side)
        self.press("Start a game")

    def press(self, name, within="#options"):
        self.page.locator(within).get_by_role("button", name=name).first.click()
        self._count()

    def click(self, point):
        self.page.mouse.click(*self.designer.screen(point))
        self._count()

    def point_at_piece(self, number):
        box = self.piece(number).locator(".health").bounding_box()
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def click_piece(self, number):
        self.point_at_piece(number)
        self.page.mouse.down()
        self.page.mouse.up()
        self._count()

    def piece(self, number):
        return self.page.locator(f'#layer-counters .piece[data-piece="{number}"]')

    def stands(self, number, region):
        expect(self.piece(number)).to_have_attribute("data-region", region)

    def asked_about(self):
        return int(self.page.locator(".prompt").get_attribute("data-piece"))

    def _count(self):
        self.clicks += 1
        self.designer.settle()


@pytest.fixture
def player(designer):
    return Player(designer)


class Act(NamedTuple):
    turn: int
    piece: int
    region: str | None = None
    ability: object = None
    target: object = None
    stays: bool = False


def acts_of_the_bot(board, team):
    """What a team's bot does in the logged game, wherever it has a choice. A bare act is a pass."""
    play = Playthrough(make_arena(board, None), SEED)
    game = play.game
    while asked := play.decision:
        turn, advice = game.turn, play.advice
        can_act = [f for f in asked.choices if is_able(game, f)] if isinstance(asked, Order) else []
        moves = game.moves(game.fighters[advice[0]]) if isinstance(asked, Move) else []
        play.choose(advice)
        if asked.team != team:
            continue
        if isinstance(asked, Spawn) and len(asked.choices) > 1:
            yield Act(turn, asked.fighter.number, advice)
        elif len(moves) > 1:
            yield Act(turn, *advice, stays=advice[1] == moves[0])
        elif can_act and game.fighters[advice] not in can_act:
            yield Act(turn, advice)
        elif isinstance(asked, Aim) and advice is not None:
            yield Act(turn, asked.fighter.number, None, asked.skill.ability, game.fighters[advice])
        elif isinstance(asked, Aim):
            then = play.decision
            if not (isinstance(then, Aim) and then.fighter is asked.fighter and game.turn == turn):
                yield Act(turn, asked.fighter.number)


def is_able(game, fighter):
    ready = (
        s for s in fighter.skills if s.ready_on <= game.turn and s.charged_at <= fighter.charge
    )
    return any(game.targets(fighter, skill) for skill in ready)


def test_a_person_who_copies_the_bot_on_the_escort_plays_the_logged_game(player, designer, editor):
    path = editor.folder / "maps" / "dry_gulch_escort.toml"
    board, page, clicks = mapkit.load(path), designer.page, Counter()
    designer.open(f"{editor.address}&map=maps/{path.name}")
    player.start("Bandits", roster="")
    footer = page.locator(".prompt footer").bounding_box()
    for act in acts_of_the_bot(board, team=0):
        player.clicks = 0
        assert page.locator(".prompt footer").bounding_box() == footer
        if player.asked_about() != act.piece:
            player.press(" first", ".prompt .others")
        if act.stays:
            player.press("Stay", ".prompt footer")
        elif act.region:
            region = board.regions[act.region]
            spot = roomiest(region.shape)[0]
            if page.evaluate(WAITING_PIECE_AT, designer.screen(spot)):
                player.press(region.title, ".offers")
            else:
                player.click(spot)
        elif not act.ability:
            player.press("Pass", ".prompt footer")
        elif act.ability.slot == "weapon":
            player.click_piece(act.target.number)
        else:
            label = "Use" if act.ability.target == "self" else act.target.character.name
            player.press(label, f'.ability:has-text("{act.ability.name}") .offers')
        clicks[act.turn] += player.clicks
    log = log_game(path, seed=SEED)
    expect(page.locator(".prompt")).to_contain_text(f"{board.team_title(log.winner)} wins")
    record = read_record((history_folder(path) / "game.json").read_bytes())
    told = [[deed.words for deed in turn.deeds] for turn in record.turns]
    assert told == [turn.events for turn in log.turns]
    assert max(clicks.values()) <= 20


def test_a_game_outlasts_a_reload_and_a_new_ramp_and_can_be_taken_back(player, designer, opened):
    opened(classed(field("abcd", c={"elevation": 1, "tags": ("objective",)}), bc="climb"))
    page = designer.page
    player.start("Attack")
    player.click((150, 10))
    page.reload()
    player.stands(0, "b")
    player.stands(1, "c")
    player.point_at_piece(1)
    expect(page.locator(".tip")).to_contain_text("Check 4, +1 for aiming uphill.")
    player.press("All pass")
    page.mouse.move(*designer.screen((290, 90)))
    expect(page.locator(".tip")).to_contain_text("Only a climber can get here.")
    designer.tool("Ramp")
    designer.click((200, 80))
    expect(page.locator(".piece.resting")).to_have_count(2)
    designer.tool("Play")
    expect(page.locator(".changed")).to_contain_text("The map has changed")
    player.press("Play on from the turn before")
    expect(page.locator(".scoreboard")).to_contain_text("Turn 2")
    player.press("All pass")
    player.click((290, 90))
    player.stands(0, "c")
    designer.press("Control+z")
    player.stands(0, "b")


def test_redo_in_a_game_leaves_the_map_alone(player, designer, opened):
    path = opened(drawn("a / b / c", a={"spawn": "attack"}, c={"spawn": "defend"}))
    designer.press("1")
    designer.click((50, 150))
    designer.press("Control+z")
    player.start("Attack")
    designer.press("Control+y", "Control+Shift+z")
    expect(designer.page.locator("#toasts")).to_contain_text("no redo")
    assert mapkit.load(path).regions["b"].elevation == 0


def test_the_scoreboard_hides_nothing_of_a_tall_board(player, designer, opened):
    opened(drawn("a / b / c", a={"spawn": "attack"}, c={"spawn": "defend"}))
    player.start("Attack")
    for _ in range(2):
        top = designer.page.locator(".scoreboard").bounding_box()["y"]
        assert designer.screen((50, 300))[1] < top
        designer.page.reload()
        player.stands(0, "a")


def test_delete_in_a_saved_game_is_not_for_what_was_selected_before(player, designer, opened):
    path = opened(lane("d"))
    before = path.read_bytes()
    player.start("Attack")
    designer.press("v")
    designer.page.reload()
    designer.settle()
    designer.press(".", "y")
    player.stands(0, "a")
    designer.press("Delete")
    assert path.read_bytes() == before


def test_a_piece_keeps_its_place_when_others_arrive(player, designer, opened):
    opened(field("abc"))
    player.start("Both", roster="")
    places = {}
    for _ in range(6):
        piece = player.asked_about()
        player.press(re.compile("^b$"), ".offers")
        places[piece] = player.piece(piece).get_attribute("style")
    assert {piece: player.piece(piece).get_attribute("style") for piece in places} == places
    assert len(set(places.values())) == 6


def test_two_people_play_on_hexes_and_bots_finish_the_game(player, designer, opened):
    board = hexes("A3", "E3", "C3", radius=2, spires=("C2",))
    opened(board)
    player.start("Both")
    for piece, hex_ in enumerate(("B3", "D3")):
        player.click(board.regions[hex_].shape.centroid.coords[0])
        player.stands(piece, hex_)
    player.press("Bot plays the game")
    expect(designer.page.locator(".prompt")).to_contain_text(" wins ")
    player.press("Take back")
    expect(designer.page.locator(".scoreboard")).to_contain_text("Turn 3")


def test_a_piece_takes_the_stairs_to_another_panel(player, designer, opened):
    boxes = {"under": (0, 0, 200, 300), "hall": (200, 0, 600, 300)}
    floors = replace(stacked(boxes, up={"loft": (0, 0, 200, 300)}), size=(600, 300))
    board = mapkit.derive_map(floors).board
    board = replace(board, links=(Link(("hall", "loft"), Crossing.OPEN),))
    for id_, team in (("hall", "attack"), ("under", "defend")):
        board = mapkit.edits.change_region(board, id_, spawn=team)
    opened(board)
    player.start("Attack")
    player.click((736, 100))
    player.stands(0, "loft")
    expect(designer.page.locator(".offers")).to_contain_text(re.compile(r"Solo \d+/\d+3\+"))


def test_bots_are_watched_a_turn_at_a_time_and_looked_back_on(player, designer, opened, editor):
    opened(lane("d"))
    page, log = designer.page, log_game(lane("d"), roster=editor.duel)
    player.start("Watch")
    player.press("Play turn 1")
    expect(page.locator(".story .deed")).to_have_text(log.turns[0].events)
    player.press("Bot plays the game")
    expect(page.locator(".prompt")).to_contain_text(f"{log.winner.capitalize()} wins")
    designer.press("Home", "ArrowRight")
    expect(page.locator(".story .deed")).to_have_text(log.turns[1].events)
    player.stands(1, "f")
    player.press("Play on from here")
    expect(page.locator(".prompt")).to_contain_text("Play turn 3")


def test_a_game_waits_while_its_map_cannot_be_played(player, designer, opened):
    path = opened(lane("d"))
    player.start("Attack")
    player.click((150, 10))
    text = path.read_text()
    path.write_text(text.replace('spawn = "defend"', ""))
    expect(designer.page.locator("#options .trouble")).to_contain_text("The game so far is kept")
    path.write_text(text)
    player.stands(0, "b")
    player.press("New game")
    player.press("Discard this game")
    expect(designer.page.locator(".piece")).to_have_count(0)


def test_a_click_in_a_tab_that_is_behind_does_nothing_but_catch_up(player, designer, opened, tabs):
    opened(lane("d"))
    player.start("Both")
    other = Player(tabs())
    other.designer.open(designer.page.url)
    other.designer.tool("Play")
    other.stands(0, "a")
    player.click((150, 10))
    other.press("Stay")
    other.stands(0, "b")
    assert other.asked_about() == 1
    other.designer.errors.clear()  # The browser logs the refusal.
