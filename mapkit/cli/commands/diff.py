"""`mapkit diff`."""

import re
from pathlib import Path
from typing import Any

import click

from mapkit.cli.options import FILE, format_option
from mapkit.cli.show import FINDINGS, result, result_json
from mapkit.errors import counted

# A pull request's comment holds 65,536 characters.
_MOST_IN_MARKDOWN = 80


@click.command("diff")
@click.argument("old")
@click.argument("new", required=False)
@format_option("text", "json", "markdown")
@click.option("-o", "--picture", type=FILE, help="Also draw before and after, as a PNG.")
@click.option("--exit-code", is_flag=True, help="Exit with 1 if play has changed.")
def command(old: str, new: str | None, form: str, picture: Path | None, exit_code: bool) -> None:
    """Show what changed in play between two versions of a map or a roster.

    OLD and NEW are files, or REVISION:PATH in git, such as main:maps/gulch.toml. OLD may be a
    revision alone: without NEW, every map and roster of the workspace is compared with it.
    Renumbering zones and renaming regions change nothing in play.
    """
    from mapkit.api.diff import diff_maps

    data = diff_maps(old, new, picture=picture)
    if form == "json":
        result_json(data)
    else:
        tell = _markdown if form == "markdown" else _text
        files = data.get("files") or [{"changes": []} | data]
        result("\n\n".join("\n".join(tell(file)) for file in files))
    if exit_code and data["changed"]:
        raise SystemExit(FINDINGS)


def _sections(data: dict[str, Any]) -> dict[str, list[str]]:
    from mapkit.game.difference import Kind

    sections: dict[str, list[str]] = {kind.heading: [] for kind in Kind}
    for change in data["changes"]:
        sections[Kind(change["kind"]).heading].append(" ".join(change["message"].split()))
    return {heading: lines for heading, lines in sections.items() if lines}


def _summary(data: dict[str, Any]) -> str:
    count = counted(len(data["changes"]), "change") if data["changed"] else "no change"
    return f"{' '.join(data['name'].split())}: {count} in play"


def _text(data: dict[str, Any]) -> list[str]:
    lines = [_summary(data)]
    for heading, told in _sections(data).items():
        lines += ["", heading, *(f"  {line}" for line in told)]
    return lines


def _markdown(data: dict[str, Any]) -> list[str]:
    lines = [f"### {_escape_markdown(_summary(data))}"]
    for heading, told in _sections(data).items():
        lines += [
            "",
            f"**{heading}**",
            "",
            *(f"- {_escape_markdown(t)}" for t in told[:_MOST_IN_MARKDOWN]),
        ]
        if len(told) > _MOST_IN_MARKDOWN:
            lines.append(f"- … and {len(told) - _MOST_IN_MARKDOWN:,} more")
    return [*lines, ""]


def _escape_markdown(text: str) -> str:
    """Names must not become markup, HTML, links, mentions or workflow commands."""
    inert = re.sub(r"[\\`*_\[\]<>&#|~!@$]|^[-+=]|(?<=\w)[.](?=\w|\s)|:(?=\S)", r"\\\g<0>", text)
    return inert.replace("@", "@\u200b")
