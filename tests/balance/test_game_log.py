"""How a game is told."""

from mapkit import Stage, edits, load
from mapkit.balance.game_log import play_and_tell
from mapkit.balance.verdicts import judge_styles
from mapkit.model.roster import Ability, Effect
from tests.balance.table import Table, dummy, field, hero


def test_one_use_on_several_targets_is_told_as_one():
    blast = Ability("blast", check=4, damage=1, area=True, self_effects=(Effect("glee", 0),))
    foes = [dummy("x"), dummy("y", health=1), dummy("z")]
    table = Table([hero("a", blast)], foes, dice=[1, 4, 5, 1, 1], turn_limit=2)
    first, second = play_and_tell(table.game).turns
    assert first.events[4:] == [
        "a (attack) uses blast on x (defend): needs 4, rolls 1, misses.",
        "The same blast reaches y (defend): needs 4, rolls 4, hits, leaving 0 of 1 health, "
        "and gains Glee.",
        "y (defend) falls in b.",
        "The same blast reaches z (defend): needs 4, rolls 5, hits, leaving 9 of 10 health.",
    ]
    assert second.events[0].startswith("a (attack) uses blast on x")


def test_damage_is_told_with_the_statuses_that_changed_it():
    aim = Ability("aim", "self", self_effects=(Effect("steady_hand", 5, damage=1),), cooldown=9)
    dart = Ability("dart", damage=2, effects=(Effect("marked", 5, damage_taken=1),))
    table = Table([hero("a", dart, aim)], [dummy("x")], turn_limit=2)
    first, second = play_and_tell(table.game).turns
    assert first.events[-2].endswith("gains Steady hand.")
    assert "hits for 3 (2, +1 Steady hand), leaving 7 of 10" in first.events[-1]
    assert "hits for 4 (2, +1 Steady hand, +1 Marked), leaving 3 of 10" in second.events[-1]


def test_a_named_team_agrees_with_its_verb():
    board = edits.set_team(field(), "attack", name="Bandits")
    board = edits.set_stages(board, [Stage(("a",), "Well")])
    log = play_and_tell(Table([dummy("x")], [dummy("y")], board, hold_to_win=1).game)
    assert log.turns[0].events[2:] == [
        "Team Bandits holds the point (1 turn so far).",
        'Team Bandits wins the stage "Well".',
    ]
    assert [log.team_subject(team) for team in ("attack", "defend")] == ["Team Bandits", "defend"]
    assert "Team Bandits wins" in judge_styles({"direct": "0000000001"}, board).words


def test_every_team_has_a_title_of_its_own(tmp_path):
    assert (
        edits.set_team(field(), "attack", name="Defend").team_title("attack") == "Defend (attack)"
    )
    text = "format = 1\nhex = {columns = 2, rows = 2}\nregions.A1.spawn = 'a'\nteams.a.name = ' '"
    (tmp_path / "m.toml").write_text(text)
    assert load(tmp_path / "m.toml").team_title("a") == "a"
