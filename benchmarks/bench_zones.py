"""The fewest zones, beside CP-SAT choosing among the maximal cliques.

Boards are seeded from 0 up, never picked. A row of several boards adds up their zones and times.
"""

import itertools
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from ortools.sat.python import cp_model

from benchmarks.harness import Row, Run, measure
from benchmarks.levels import maze, open_ground
from mapkit.derive.evidence import Evidence
from mapkit.model import Map
from mapkit.zones.demands import demands_of
from mapkit.zones.fewest import fewest_zones
from mapkit.zones.groups import pairs_sharing_a_zone

SECONDS = 10
MOST_CLIQUES = 10_000
"""With more, CP-SAT proves nothing in its time, and finds a far better cover among a sample."""
SAMPLED, ROUNDS = 25_000_000, 12
"""The sample's cliques times the must pairs, which keeps its model in memory; cliques a pair."""


def ours(must: np.ndarray, never: np.ndarray) -> tuple[int, int]:
    cover = fewest_zones(must, never)
    seen = pairs_sharing_a_zone(cover.zones, len(must))
    assert not (must & ~seen).any() and not (never & seen).any()
    return len(cover.zones), cover.least


def some_cliques(must: np.ndarray, never: np.ndarray) -> list[list[int]]:
    """Maximal cliques grown round must pairs, each by whoever brings the most must pairs."""
    random, found = np.random.default_rng(0), set()
    twos, held = np.argwhere(np.triu(must)), np.zeros_like(must)
    for turn, (a, b) in enumerate(random.permutation(np.tile(twos, (ROUNDS, 1)))):
        if turn * len(twos) >= SAMPLED and held[a, b]:
            continue
        clique, fits = [a, b], ~never[a] & ~never[b]
        gain = random.random(len(must)) * 3 + must[a] + must[b]
        fits[clique] = False
        while fits.any():
            clique.append(region := (gain * fits).argmax())
            fits &= ~never[region]
            fits[region] = False
            gain += must[region]
        held[np.ix_(clique, clique)] = True
        found.add(frozenset(clique))
    return [sorted(clique) for clique in found]


def greedy_cover(holds: np.ndarray, must: np.ndarray) -> set[int]:
    """For each pair still left out, the clique that holds it and the most others."""
    left, chosen = must.astype(np.float32), set()
    for a, b in np.argwhere(np.triu(must)):
        if left[a, b]:
            columns = np.flatnonzero(holds[a] & holds[b])
            options = holds[:, columns].astype(np.float32)
            chosen.add(best := int(columns[(left @ options * options).sum(axis=0).argmax()]))
            left[np.ix_(holds[:, best], holds[:, best])] = 0
    return chosen


def cp_sat(must: np.ndarray, never: np.ndarray) -> tuple[int, int]:
    """Its count of zones, and its lower bound: 0 if it had only a sample."""
    allowed = nx.from_numpy_array(~never & ~np.eye(len(never), dtype=bool))
    cliques = list(itertools.islice(nx.find_cliques(allowed), MOST_CLIQUES))
    if sampled := len(cliques) == MOST_CLIQUES:
        cliques = some_cliques(must, never)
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
    zones = len(cliques)
    if sampled:
        zones = len(start := greedy_cover(holds, must))
        for column, variable in enumerate(chosen):
            model.add_hint(variable, column in start)
        solver.parameters.num_workers = 8
    else:  # One worker with the full relaxation is its quickest way to a proof.
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 2
    if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        zones = min(zones, round(solver.objective_value))
    return zones, 0 if sampled else round(solver.best_objective_bound)


def total(runs: list[Run]) -> Run:
    counts, bounds = zip(*(run.answer for run in runs), strict=True)
    answer = sum(counts), sum(bounds)
    return Run(sum(run.seconds for run in runs), max(run.megabytes for run in runs), answer)


def row(name: str, boards: list[Map]) -> Row:
    problems = [demands_of(board, Evidence(board).exposures) for board in boards]
    mine, theirs = (
        [measure(partial(solve, p.must, p.never), repeat=1) for p in problems]
        for solve in (ours, cp_sat)
    )
    both = list(zip(mine, theirs, strict=True))
    ratios = [a.seconds / b.seconds for a, b in both]
    we, they = total(mine), total(theirs)
    (zones, least), (peers, peers_least) = we.answer, they.answer
    said = f"{zones} zones (lower bound {least}); CP-SAT {peers}"
    said += f" (lower bound {peers_least})" if peers_least else " (from a sample of cliques)"
    if len(boards) > 1:
        said += (
            f"; slower on {sum(r > 1 for r in ratios)}, at worst {max(ratios):.2g} times its time"
        )
    return Row(
        f"Fewest zones, {name} of {len(boards[0].regions)} regions",
        f"CP-SAT over maximal cliques, {SECONDS} s",
        we,
        they,
        "no more zones, no slower",
        all(a.answer[0] <= b.answer[0] for a, b in both) and we.seconds <= they.seconds,
        said,
    )


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        for count in (60, 150):
            yield row("10 tight mazes", [maze(count, seed, walled=0.4) for seed in range(10)])
            yield row("a loose maze", [maze(count, 0, walled=0.25)])
            yield row("steep hills", [open_ground(count, 0, Path(folder), side=512, eye=0.3)])
            yield row("open ground", [open_ground(count, 0, Path(folder), side=512, eye=3)])
