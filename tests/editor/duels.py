"""A roster and a board whose games are over at once, for tests of balance in the editor."""

from mapkit.files.workspace import ROSTERS
from tests.balance.table import field

DUEL = """format = 1
[rules]
hold_to_win = 3
respawn_turns = 1
[characters.solo]
name = "Solo"
health = 2
movement = 1
range = 1
weapon = { name = "Stick", check = 4, damage = 1 }
"""


def write_duel(workspace, name="duel", text=DUEL):
    path = workspace / ROSTERS / f"{name}.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def lane(objective):
    """Seven regions in a row, from the attack spawn to the defenders'. Only `d` is midway."""
    return field("abcdefg", **{objective: {"tags": ("objective",)}})
