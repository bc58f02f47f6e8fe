"""Players in the cells of a drawn board, and what derive makes of them."""

import mapkit
from mapkit.game.graph import Graph
from tests.played_towns import walk


def pace(x, height, z=0, players="ab", start=0):
    """Players who go up and down in the cell whose corner is at x and z."""
    corners = [(x + u, height, z + v) for u in (2, 4, 6, 8) for v in (2, 8)]
    return [row for n, p in enumerate(players) for row in walk(p, start, *corners, pace=2 + n / 3)]


def cross(*corners, players="ab", start=100):
    return [row for n, p in enumerate(players) for row in walk(p, start, *corners, pace=4 + n / 3)]


def terraces(*heights):
    return [row for n, h in enumerate(heights) for row in pace(10 * n, h, start=30 * n)]


def derived(board):
    board = mapkit.derive_map(board).board
    assert not mapkit.derive_map(board).changes
    assert not {rule for rule in rules(board) if "drift" in rule or "forbidden" in rule}
    return board


def findings(board):
    return mapkit.lint_maps(board).findings


def rules(board):
    return {finding.rule for finding in findings(board)}


def elevations(board):
    return [region.elevation for region in board.regions.values()]


def crossings(board):
    return {"".join(edge.between): edge.crossing.colour for edge in Graph(board).edges}
