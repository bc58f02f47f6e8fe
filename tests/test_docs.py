"""The manual cannot drift: its commands run, its links lead somewhere, its pages are current."""

import inspect
import os
import re
import shlex

import click
import pytest

import mapkit as package
from mapkit.api.maps import load
from mapkit.cli.main import mapkit
from mapkit.files.mapfile.json_schema import json_schema
from scripts.command_reference import commands_page
from tests.boards import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"))


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    typed = (re.split(r" [|>] ", line)[0] for line in lines if line.startswith("mapkit "))
    return [shlex.split(line, comments=True)[1:] for line in typed]


@pytest.mark.parametrize(
    ("page", "product"), [("README.md", "dry_gulch.pdf"), ("docs/start.md", "canyon.pdf")]
)
def test_following_the_page_prints_a_board(run, workspace, page, product):
    for words in commands(ROOT / page):
        if words[0] != "edit":  # It waits for a browser; tests/editor drives it with one.
            run(*words)
    assert (workspace / "output" / product).read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_every_command_shown_is_understood(page):
    for words in commands(page):
        context = click.Context(mapkit)
        while isinstance(context.command, click.Group):
            name, command, words = context.command.resolve_command(context, words)
            context = click.Context(command, context, name)
        assert context.command.parse_args(context, words) == []


def test_the_python_example_runs(workspace):
    exec(blocks(DOCS / "reference.md", "python")[0], {})
    assert (workspace / "output" / "alley.pdf").read_bytes().startswith(b"%PDF")
    assert [link.between for link in load("alley").links] == [("roof", "street"), ("lane", "roof")]


def words_in_code(page):
    """Every word that a page sets between backticks, outside its examples."""
    prose = re.sub(r"(?ms)^```.*?^```", "", (DOCS / page).read_text("utf-8"))
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]*)`", prose))))


def test_the_python_page_has_every_public_name_and_argument():
    public = {name: getattr(at, name) for at in (package, package.edits) for name in at.__all__}
    functions = filter(inspect.isfunction, public.values())
    arguments = {name for each in functions for name in inspect.signature(each).parameters}
    assert {*public, *arguments} - words_in_code("reference.md") == set()


def test_the_map_file_page_has_every_key():
    schema = json_schema()
    tables = [schema, *schema["definitions"].values()]
    keys = {key for table in tables for key in table.get("properties", ())}
    assert "elevation" in keys
    assert keys - words_in_code("reference.md") == set()


def test_every_picture_is_shown():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [p.name for p in (DOCS / "pictures").iterdir() if f"pictures/{p.name}" not in text] == []


def test_the_example_map_file_lints_clean(run, workspace):
    (workspace / "maps" / "m.toml").write_text(blocks(DOCS / "reference.md", "toml")[0])
    run("lint", "--strict")
    assert load("m").regions


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_leads_to_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_commands_page_is_up_to_date():
    page = DOCS / "commands.md"
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(commands_page(), encoding="utf-8", newline="\n")
    assert page.read_text(encoding="utf-8") == commands_page(), "run `make docs`"
