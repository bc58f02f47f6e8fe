"""The fewest zones, beside CP-SAT choosing among all the maximal cliques."""

import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from ortools.sat.python import cp_model

from benchmarks.harness import Row, measure
from benchmarks.levels import maze, open_ground
from mapkit.derive.evidence import Evidence
from mapkit.derive.zones.demands import demands_of
from mapkit.derive.zones.fewest import fewest_zones
from mapkit.derive.zones.groups import sharing
from mapkit.model import Map

SECONDS = 10
MOST_CLIQUES = 200_000


def ours(must: np.ndarray, never: np.ndarray) -> tuple[int, int]:
    cover = fewest_zones(must, never)
    seen = sharing(cover.zones, len(must))
    assert not (must & ~seen).any() and not (never & seen).any()
    return len(cover.zones), cover.least


def cp_sat(must: np.ndarray, never: np.ndarray) -> tuple[int | None, int]:
    """Its count of zones, if it finds a cover, and its lower bound."""
    allowed = nx.from_numpy_array(~never & ~np.eye(len(never), dtype=bool))
    cliques = list(itertools.islice(nx.find_cliques(allowed), MOST_CLIQUES))
    if len(cliques) == MOST_CLIQUES:
        return None, 0
    holds = np.zeros((len(must), len(cliques)), bool)
    for column, clique in enumerate(cliques):
        holds[clique, column] = True
    model = cp_model.CpModel()
    chosen = [model.new_bool_var("") for _ in cliques]
    for a, b in np.argwhere(np.triu(must)):
        model.add_bool_or([chosen[column] for column in np.flatnonzero(holds[a] & holds[b])])
    model.minimize(sum(chosen))
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = SECONDS
    # On these boards, one worker with the full relaxation is its quickest way to a proof.
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    status = solver.solve(model)
    found = status in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.objective_value) if found else None, round(solver.best_objective_bound)


def row(name: str, board: Map) -> Row:
    demands = demands_of(board, Evidence(board).exposures)
    mine = measure(partial(ours, demands.must, demands.never), repeat=2)
    theirs = measure(partial(cp_sat, demands.must, demands.never), repeat=1)
    (zones, least), (peers, peers_least) = mine.answer, theirs.answer
    said = f"{peers or 'no cover'} (lower bound {peers_least})"
    return Row(
        f"Fewest zones, {name} of {len(board.regions)} regions",
        f"CP-SAT over all maximal cliques, {SECONDS} s",
        mine,
        theirs,
        "no more zones, no slower",
        zones <= (peers or zones) and mine.seconds <= theirs.seconds,
        f"{zones} zones (lower bound {least}); CP-SAT {said}",
    )


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for count in (60, 150):
            yield row("a tight maze", maze(count, seed=1, walled=0.4))
            yield row("a loose maze", maze(count, seed=2, walled=0.25))
            yield row("steep hills", open_ground(count, 1, Path(folder), side=512, eye=0.3))
            yield row("open ground", open_ground(count, 3, Path(folder), side=512, eye=3))
