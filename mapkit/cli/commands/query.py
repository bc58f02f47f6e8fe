"""`mapkit query`."""

from typing import Any

import click

from mapkit.cli.options import FILE, Numbers, format_option, map_argument, spires_option
from mapkit.cli.show import note, result, result_json, result_table
from mapkit.errors import MapkitError, counted, listed

_STEPS = click.IntRange(min=0)


@click.command("query")
@map_argument
@click.argument("region", required=False)
@click.option("--at", type=Numbers("X,Y,Z"), help="A point in the game, in place of REGION.")
@click.option("--move", type=_STEPS, default=1, show_default=True, help="Movement, in regions.")
@click.option("--climber", is_flag=True, help="The character can climb blue borders.")
@click.option("--range", type=_STEPS, default=1, show_default=True, help="Range, in regions.")
@click.option("--to", metavar="REGION", help="Say whether it reaches, sees and hits this, and why.")
@spires_option("On a hex board, try these Spires instead of the map's.")
@format_option("text", "json")
@click.option("-o", "--picture", type=FILE, help="Also draw the answer, as a PNG.")
def command(map_file: str, region: str | None, form: str, **question: Any) -> None:
    """Show what one character reaches, sees and hits.

    REGION is an id or a name. A lower hit-check is easier, so a modifier below 0 is a bonus.
    """
    from mapkit.api.query import query_map

    point = question.pop("at")
    if region is None and point is None:
        raise click.UsageError("Missing argument 'REGION'.")
    if region is not None and point is not None:
        raise MapkitError("a query starts from one place", "name a region or a point, not both")
    answer = query_map(map_file, point if region is None else region, **question)
    who = "climber" if question["climber"] else "walker"
    if form == "json":
        result_json(answer)
        return
    stats = "movement {move} and range {range}".format_map(question)
    result(f"A {who} in {answer['region']}, with {stats}")
    if to := answer.get("to"):
        seeing = _describe_sight(to, answer.get("zone_names", {}))
        result(f"  Move:  {_describe_move(to)}\n  Sight: {seeing}\n  Hit:   {_describe_hit(to)}")
        if to["no_exposure"]:
            note(f"The exposure is unknown: {to['no_exposure']}.")
    else:
        if names := answer.get("zone_names"):
            result(f"Named zones: {', '.join(_zone(number, names) for number in names)}")
        _table(answer)


def _table(answer: dict[str, Any]) -> None:
    moves, targets = answer["moves"], answer["targets"]
    sight = dict.fromkeys([answer["region"], *answer["sees"]], "yes")
    sight |= dict.fromkeys(answer["rolls"], "on a roll")
    result("")
    result_table(
        ("Region", "Moves there in", "Sees", "Hits at distance", "Modifier"),
        (
            (
                id_,
                moves.get(id_, ""),
                sight.get(id_, ""),
                targets[id_]["distance"] if id_ in targets else "",
                _format_modifier(targets[id_]["modifier"]) if id_ in targets else "",
            )
            for id_ in {**moves, **targets, **sight}
        ),
    )


def _format_modifier(modifier: int) -> str:
    return f"{modifier:+}" if modifier else "0"


def _way(path: list[str]) -> str:
    return f"{counted(len(path) - 1, 'step')}: {' > '.join(path)}"


def _describe_move(to: dict[str, Any]) -> str:
    if to["path"]:
        return f"{'yes, in' if to['reaches'] else 'not in one move; it takes'} {_way(to['path'])}"
    if to["climber_path"]:
        return f"no; only a climber can, in {_way(to['climber_path'])}"
    return f"no; there is no way to {to['region']}"


def _zone(number: int | str, names: dict[str, str]) -> str:
    return f"{number} ({names[str(number)]})" if str(number) in names else str(number)


def _describe_sight(to: dict[str, Any], names: dict[str, str]) -> str:
    stones = f"the Spire{'s' if len(to['spires']) > 1 else ''} at {listed(to['spires'])}"
    if to["sees"]:
        shared = listed(_zone(number, names) for number in to["zones"])
        zones = f"zone{'s' if len(to['zones']) > 1 else ''} {shared}"
        told = f"yes, by {zones}" if to["zones"] else "yes"
    elif to["vision_loss"]:
        told = f"no; Vision Loss in {listed(to['vision_loss'])}"
    elif to["roll"]:
        told = f"on a roll (d6, even sees), because of {stones}"
    else:
        told = f"no; blocked by {stones}" if to["spires"] else "no; they share no zone"
    why = [] if to["exposure"] is None else [f"exposure {to['exposure']:.2f}"]
    if to["shots"]:
        why.append(counted(to["shots"], "real shot"))
    return f"{told} ({'; '.join(why)})" if why else told


def _describe_hit(to: dict[str, Any]) -> str:
    if not (to["sees"] or to["roll"]):
        return f"no; {to['region']} is not in sight"
    if to["distance"] is None:
        return f"no; no chain of borders leads to {to['region']}"
    verdict = "yes, at range" if to["hits"] else "no; it needs range"
    return f"{verdict} {to['distance']}, with modifier {_format_modifier(to['modifier'])}"
