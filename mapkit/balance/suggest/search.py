"""Judge the map, propose edits, race them, and check the best on fresh seeds."""

from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from math import prod

from mapkit.balance.bots.styles import DIRECT, STYLES
from mapkit.balance.paired_games import (
    Winners,
    count_wins,
    shares_differ,
    swap_teams,
    write_winners,
)
from mapkit.balance.series import running_tallies
from mapkit.balance.suggest.advice import advise_larger_change
from mapkit.balance.suggest.building import EditBuilder
from mapkit.balance.suggest.proposals import propose_edits
from mapkit.balance.suggest.race import Race, Runner, count_race_games, games_by, keep_different
from mapkit.balance.suggest.results import Suggestion, Suggestions, Wins, WinsByStyle
from mapkit.balance.suggest.stage_fit import StageFit, count_fitting_games
from mapkit.balance.suggest.survey import Survey
from mapkit.balance.suggest.trials import Score, Scores, Trials
from mapkit.balance.verdicts import (
    EVEN,
    describe_shares,
    estimate_odds_of_even,
    find_favoured,
    is_even,
    is_shown_even,
    judge_styles,
    measure_bias,
)
from mapkit.errors import counted
from mapkit.game.engine.arena import Arena
from mapkit.model import Map
from mapkit.model.theme import team_subject
from mapkit.progress import Progress

MOST_SUGGESTIONS = 5
_FRESH_SHARE = 0.6
"""The games by which each is checked, as a share of `games`."""
_FIRST_FRESH_GAME = 2 * 10**7
_PLAY_OFFS = 4
"""The most times that the best plays half as many again, while it is in doubt."""
_IN_DOUBT = (0.1, 0.98)
"""Between these odds of being even, more games are worth their time."""
_ODDS_PER_SIZE = 0.03
"""The odds of being even that are given up for an edit that is smaller by 1."""
_PAST_SMALL_EDITS = 0.3
"""The bias of a game of stages at which no small edit is worth its games."""
_MORE_DRAWS = 0.1
"""An edit that adds this share of draws has stopped the fight, not evened it."""
_FEWEST_TO_RULE_OUT = 300
"""With fewer fresh games, an edit that gains ten points is easily missed."""

_Checked = tuple[Runner, Scores]
"""A runner, and its games on fresh seeds."""


def search_edits(
    arena: Arena,
    adds_error: Callable[[Map], bool],
    *,
    games: int,
    seed: int,
    cores: int,
    background: bool,
    progress: Progress,
) -> Suggestions:
    """`games` of each style judge the map, and the rest of the search is in proportion."""
    fresh = range(_FIRST_FRESH_GAME, _FIRST_FRESH_GAME + games_by(_FRESH_SHARE, games))
    planned = games + count_race_games(games) + (MOST_SUGGESTIONS + 1) * len(fresh)
    planned += _PLAY_OFFS * _count_play_off_games(fresh)
    planned += count_fitting_games(games) if arena.board.stages else 0
    with closing(running_tallies(arena, games, seed, cores, STYLES, background=background)) as run:
        for tallies in run:
            progress("Playing the map as it is", tallies[DIRECT].games, planned)
    scores = {style: Score(tally.winners) for style, tally in tallies.items()}
    before = _count_wins(arena, scores)
    verdict = judge_styles({s: style.winners for s, style in before.styles.items()}, arena.board)
    found = Suggestions("", seed, arena.roster.name, verdict, "", before, 0, [], arena.board)
    control, advice = before, ""
    if verdict.kind in ("uneven", "disputed"):
        trials = Trials(arena.roster, seed, cores, background, progress, planned, games)
        worst = max(before.styles.values(), key=lambda style: measure_bias(style.wins) or 0).wins
        loser = min(worst, key=worst.__getitem__)
        builder = EditBuilder(arena.board, adds_error)
        race = Race(trials, arena.board, builder.build, scores, games)
        # A style that finds the map even would only blur where the others find the fault.
        leader = arena.teams[arena.teams[0] == loser]
        faulty = [
            tallies[s] for s, its in before.styles.items() if find_favoured(its.wins) == leader
        ]
        survey = Survey(arena, faulty or tallies.values(), arena.teams.index(loser))
        fit = StageFit(arena, trials, builder.build, games) if arena.board.stages else None
        best = _find_best(survey, race, fit, measure_bias(before.wins) or 0)
        tried = race.entered + (fit.entered if fit else 0)
        # The games in `before` are why there is a search, so luck in them would flatter any edit.
        boards = [arena.board, *(runner.board for runner in best)]
        checks = trials.play("Checking the best", boards, fresh)
        control = _count_wins(arena, checks[0])
        helpful = [
            (runner, check)
            for runner, check in zip(best, checks[1:], strict=True)
            if _helps(control, _count_wins(arena, check))
        ]
        suggestions = [
            _describe(runner, _count_wins(arena, check), builder, leader)
            for runner, check in _play_off(arena, trials, helpful, fresh)
        ]
        found = replace(found, tried=tried, suggestions=suggestions)
        advice = advise_larger_change(arena, tallies.values(), arena.teams.index(loser))
    progress("Done", planned, planned)
    return replace(found, summary=_summarise(found, control, advice))


def _find_best(survey: Survey, race: Race, fit: StageFit | None, bias: float) -> list[Runner]:
    """Small edits if they may be enough, and else stages fitted as a whole."""
    fitted = fit.run(survey.loser) if fit and bias >= _PAST_SMALL_EDITS else []
    if fitted:
        return fitted
    best = keep_different(race.run(propose_edits(survey)), MOST_SUGGESTIONS)
    if fit and not fit.entered and not any(map(race.is_enough, best[:1])):
        fitted = fit.run(survey.loser)
    return [*fitted, *best][:MOST_SUGGESTIONS]


def _count_wins(arena: Arena, scores: Scores) -> WinsByStyle:
    styles = {}
    for style, score in scores.items():
        winners = write_winners(score.winners)
        wins = count_wins(winners, arena.teams)
        styles[style] = Wins(score.games, wins, score.games - sum(wins.values()), winners)
    return WinsByStyle(**vars(styles[DIRECT]), styles=styles)


def _by_style(found: WinsByStyle) -> Mapping[str, Mapping[str, int]]:
    return {style: games.wins for style, games in found.styles.items()}


def _looks_even(found: WinsByStyle) -> bool:
    return all(map(is_even, _by_style(found).values()))


def _helps(before: WinsByStyle, after: WinsByStyle) -> bool:
    """Whether each style ends even or nearer to it, and one is nearer by more than luck."""
    is_clear = False
    for old, new in zip(before.styles.values(), after.styles.values(), strict=True):
        if old.draws == old.games or new.draws == new.games:
            return False
        if new.draws / new.games > old.draws / old.games + _MORE_DRAWS:
            return False
        is_nearer = (measure_bias(new.wins) or 0) < (measure_bias(old.wins) or 0)
        if not (is_nearer or is_even(new.wins)):
            return False
        if is_nearer and find_favoured(old.wins):
            is_clear |= shares_differ(old.winners, _as_old_leader(old, new), one_way=True)
    return is_clear


def _as_old_leader(old: Wins, new: Wins) -> Winners:
    """The new games, with the teams swapped if the edit only hands the lead to the other team."""
    old_leader, new_leader = (max(games.wins, key=games.wins.__getitem__) for games in (old, new))
    has_swapped = old_leader != new_leader and not is_even(new.wins)
    return swap_teams(new.winners) if has_swapped else new.winners


def _play_off(
    arena: Arena, trials: Trials, checked: list[_Checked], fresh: range
) -> list[_Checked]:
    """Best first. Whichever leads plays on, while it may be even only by luck."""
    rank, more = partial(_rank, arena), _count_play_off_games(fresh)
    for _ in range(_PLAY_OFFS if checked else 0):
        runner, check = min(checked, key=rank)
        if not _IN_DOUBT[0] < _estimate_odds(runner, check) < _IN_DOUBT[1]:
            break
        start = fresh.start + check[DIRECT].games
        (scores,) = trials.play("Checking the best", [runner.board], range(start, start + more))
        for style, score in scores.items():
            check[style].add(score)
    return sorted(checked, key=rank)


def _count_play_off_games(fresh: range) -> int:
    return games_by(0.5, len(fresh))


def _estimate_odds(runner: Runner, check: Scores) -> float:
    """Of being even in every style. Its games in the race count, though they are not reported."""
    every = (Score(score.winners | runner.scores[style].winners) for style, score in check.items())
    return prod(estimate_odds_of_even(*score.wins) for score in every)


def _rank(arena: Arena, checked: _Checked) -> tuple[int, float]:
    """The most nearly even first. Of those that look even, the surest and smallest."""
    after = _count_wins(arena, checked[1])
    if not _looks_even(after):
        return 2 if is_even(after.wins) else 3, 0
    is_shown = all(map(is_shown_even, _by_style(after).values()))
    return 0 if is_shown else 1, _ODDS_PER_SIZE * checked[0].size - _estimate_odds(*checked)


def _describe(runner: Runner, after: WinsByStyle, builder: EditBuilder, leader: str) -> Suggestion:
    edits = [edit.change.words for edit in runner.edits]
    later = [f"{words[0].lower()}{words[1:]}" for words in edits[1:]]
    evens = all(map(is_shown_even, _by_style(after).values()))
    outcome = "Even" if evens else "Perhaps even" if _looks_even(after) else "Nearer to even"
    if not _looks_even(after) and is_even(after.wins):
        outcome = "Even in direct play alone"
    title = team_subject(runner.board.team_title(leader), leader)
    shares = describe_shares(_by_style(after), leader)
    return Suggestion(
        *(after.games, after.wins, after.draws, after.winners, after.styles),
        sentence=_join_edits([edits[0], *later]),
        effect=f"{outcome}: {title} then wins {shares}.",
        evens=evens,
        outcome=outcome,
        edits=edits,
        changes=[edit.change for edit in runner.edits],
        costs=builder.list_costs(runner.edits, runner.board),
        board=runner.board,
    )


def _join_edits(edits: list[str]) -> str:
    return ", ".join([*edits[:-1], f"and {edits[-1]}"] if edits[1:] else edits) + "."


def _summarise(found: Suggestions, control: WinsByStyle, advice: str) -> str:
    """The `control` is the map as it is, on the fresh seeds. `advice` is for a dead end."""
    tried, count = f"Of {counted(found.tried, 'edit')} tried", len(found.suggestions)
    if found.verdict.kind == "even":
        return "There is nothing to change."
    if found.verdict.kind == "unclear":
        return "Nothing is suggested for a fault that may not be there."
    if not found.tried:
        return "No small edit is free to try: each would break a lock or add a lint error."
    if not count and _looks_even(control):
        return "In fresh games the map came out even as it is, so that lead may have been luck."
    if not count and found.verdict.kind == "disputed":
        none = "none helped in one style and left the other as even"
        return f"{tried}, {none}. Try it at the table before changing it."
    biases = (measure_bias(style.wins) or 0 for style in found.before.styles.values())
    if not count and max(biases) < 2 * EVEN:
        return f"{tried}, none helped by more than luck. So small a lead takes more games to cure."
    if not count and control.games < _FEWEST_TO_RULE_OUT:
        doubt = "but so few games could have missed one"
        return f"{tried}, none helped by more than luck, {doubt}. {advice}"
    if not count:
        return f"{tried}, none helped in both styles by more than luck. {advice}"
    if found.suggestions[0].evens:
        return f"{tried}, {'this one holds' if count == 1 else 'these hold'} up on fresh seeds."
    if any(map(_looks_even, found.suggestions)):
        return f"{tried}, one may be enough, but it takes more games to tell."
    if is_even(found.suggestions[0].wins):
        return f"{tried}, the first evens direct play, and none evens both styles."
    return f"{tried}, none is enough. Make one that helps, and search again."
