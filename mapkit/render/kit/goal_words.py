"""Setting up and winning, in words. Winning is as `balance/contests.py` has it."""

from collections.abc import Iterator

from mapkit.errors import counted, listed
from mapkit.game.stages import stages_in_play
from mapkit.model.stages import MOST_OVERTIME
from mapkit.render.board import stage_marks
from mapkit.render.board.marks import spawn_mark
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.turn_words import Clause, Topic

_ALL = 1000


def goal_topics(game: PrintedGame) -> list[Topic]:
    winning = _by_stages(game) if game.board.stages else _by_objectives(game)
    return [
        ("Before you start", list(_setting_up(game))),
        ("The teams", list(_teams(game))),
        ("How to win", list(winning)),
        ("The stages", list(_stages(game))),
    ]


def _setting_up(game: PrintedGame) -> Iterator[Clause]:
    board, rules = game.board, game.rules
    spires = board.kind.spires
    dice = f"a d{rules.die}" + (" and a d6" if spires and rules.die != 6 else "")
    pieces = f"{board.kind.piece}s"
    yield Clause(
        "1.", f"Two players take a team each, with its cards and {pieces}. You need {dice}."
    )
    tracks = ["health at its highest number"]
    if any(a.cooldown > 1 for a in game.abilities):
        tracks.append("cooldowns at Ready")
    if any(a.charge for a in game.abilities):
        tracks.append("charge at 0")
    yield Clause("2.", f"Put a marker on each track of each card: {listed(tracks)}.")
    start = "Set the turn to 1, and all else on the score sheet to 0."
    if board.stages:
        first = board.stages[0]
        start = f"Set the clock to {first.turns}."
        if not first.is_point:
            start += f" Put the payload in {game.region_title(first.route[0])}."
    yield Clause("3.", start)
    choice = ""
    if any(len(ids) > 1 for ids in board.spawns.values()):
        choice = (
            f" A team with several spawns picks one for each character, every time; "
            f"{game.team_subject(game.sides[0].id)} picks first."
        )
    yield Clause(
        "4.",
        "Agree, or toss a coin, which team owns turn 1. That turn begins with everyone entering "
        f"at their spawn.{choice}",
    )


def _teams(game: PrintedGame) -> Iterator[Clause]:
    for side in game.sides:
        spawns = listed(map(game.region_title, game.board.spawns[side.id]), _ALL, "or")
        members = ", ".join(f"{member.number}\u00a0{member.name}" for member in side.members)
        flag = spawn_mark("", side.colour, brief=True)
        yield Clause(f"{side.title}:", f"{members}. Spawn: {spawns}.", flag)


def _explain_holding(game: PrintedGame) -> str:
    if game.rules.holding == "alone":
        return f"A team holds a {game.place} if it has a character there, and the enemy has none."
    return f"A team holds a {game.place} if it has more characters there than the enemy has."


def _by_objectives(game: PrintedGame) -> Iterator[Clause]:
    rules, objectives = game.rules, [game.region_title(id_) for id_ in game.board.objectives]
    defender = rules.defender and game.team_subject(rules.defender)
    if objectives:
        holds = f"holds {objectives[0]}, the objective,"
        if objectives[1:]:
            holds = f"holds more of the objectives ({listed(objectives, _ALL)}) than the other"
        yield Clause(
            "Score.",
            f"{_explain_holding(game)} At the end of every turn, whoever owns it, "
            f"the team that {holds} scores 1 point. Points are never lost."
            + (f" {defender} never scores." if defender else ""),
        )
    yield Clause("", "The game ends only at the end of a turn, with the first of these that holds:")
    if objectives and rules.hold_to_win:
        yield Clause("Points.", f"A team with {counted(rules.hold_to_win, 'point')} wins.")
    if not rules.respawns:
        yield Clause("Last standing.", "A team with nobody left loses. If both, it is a draw.")
    if most := rules.eliminations_to_win:
        yield Clause("Eliminations.", f"A team with {most} or more, and more than the other, wins.")
    ahead = ("more points wins, or else the one with " if objectives else "") + "more eliminations"
    result = f"the team with {ahead}{'' if objectives else ' wins'}. Otherwise it is a draw"
    yield Clause(
        "Time.", f"After turn {rules.turn_limit}, {f'{defender} wins' if defender else result}."
    )


def _by_stages(game: PrintedGame) -> Iterator[Clause]:
    stages = [now.stage for now in stages_in_play(game.board)]
    (attacker, defender), place = game.attacker_and_defender, game.place
    roads, points = (any(stage.is_point == kind for stage in stages) for kind in (False, True))
    goal = " or ".join(
        ([f"the payload’s {place}"] if roads else []) + (["the stage’s point"] if points else [])
    )
    yield Clause(
        "",
        f"The attacker, {attacker}, must win every stage in order. The defender, {defender}, wins "
        "on the clock. Nothing else ends the game. At the end of every turn, whoever owns it:",
    )
    yield Clause("1. Clock.", "Take 1 off the clock, unless it is at 0.")
    said = [f"{_explain_holding(game)} If the attacker holds {goal}, it scores, once a turn."]
    if roads:
        said.append(
            f"A score moves the payload one {place} along its road; characters do not ride with "
            "it. The stage is won as the payload reaches the road’s end."
        )
    if points:
        scores = counted(game.rules.hold_to_win, "score")
        said.append(f"A point is won with {scores} on it, which need not be in a row.")
    yield Clause("2. Score.", " ".join(said))
    if stages[1:]:
        said = ["Its doors open"] if any(stage.opens for stage in stages[:-1]) else []
        said.append("the next stage’s turns are added to the clock")
        if any(not s.is_point for s in stages[1:]):
            said.append("the payload goes to the start of its road")
        text = listed(said)
        yield Clause(
            "3. A stage is won.",
            f"{text[0].upper()}{text[1:]}. Characters stay where they are. From now on, the fallen "
            "enter at the new stage’s spawns.",
        )
    yield Clause(
        f"{3 + bool(stages[1:])}. Overtime.",
        "If the clock is now at 0, the defender wins, unless the attacker scored in this turn or "
        f"has a character in {goal}. Then play one more turn, and count it as overtime. After "
        f"overtime turn {MOST_OVERTIME}, a clock at 0 is always a win for the defender."
        + (" Adding turns to the clock clears the count." if stages[1:] else ""),
    )


def _stages(game: PrintedGame) -> Iterator[Clause]:
    stages, title = stages_in_play(game.board), game.region_title
    for now in stages:
        stage = now.stage
        said = [f"Capture {title(stage.route[0])}."]
        if not stage.is_point:
            said = [f"Road: {' › '.join(map(title, stage.route))}."]
        said.append(f"Clock {'+' if now.number > 1 else ''}{stage.turns}.")
        spawns = (
            f"{game.team_title(team)} at {listed(map(title, ids), _ALL, 'or')}"
            for team, ids in now.spawns.items()
        )
        said.append(f"Spawns: {'; '.join(spawns)}.")
        if stage.opens and now is not stages[-1]:
            doors = "; ".join(f"{title(a)} – {title(b)}" for a, b in stage.opens)
            said.append(f"Once won, open to all: {doors}.")
        mark = stage_marks.point_mark if stage.is_point else stage_marks.start_mark
        yield Clause(f"{stage_marks.printed_name(now)}.", " ".join(said), mark(now.number))
