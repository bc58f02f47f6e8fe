"""No flag or file key reaches the page, and no click reaches the terminal."""

import ast
import pickle
import re
from random import Random
from string import Formatter

import numpy as np
import pytest
from PIL import Image

from mapkit import MapkitError, import_heightmap, lint_maps, save, trace_map
from mapkit.hints import advise, for_the_page
from mapkit.hints.wordings import WORDINGS
from mapkit.lint.check import check
from tests.boards import ROOT, drawn
from tests.lint.faults import FAULTS
from tests.lint.linting import document_of, playable

FOR_A_TERMINAL = re.compile(r"`|(?<![\w-])--[a-z]|\[\[?[a-z.]+\]|\b[a-z_]+ = |\bvision_loss\b")
FOR_THE_PAGE = re.compile(r"\b([Cc]lick|[Pp]ress|[Dd]rag)\b|on the page")
SOURCES = {
    path.relative_to(ROOT / "mapkit").as_posix(): ast.parse(path.read_text("utf-8"))
    for path in (ROOT / "mapkit").rglob("*.py")
}
# These are about the text of a file, which is mended in a text editor, or they write such text.
ABOUT_FILES = (
    *("model/", "files/mapfile/", "files/toml/", "files/roster/", "files/workflow"),
    *("lint/manual", "game/difference/keys"),
)
NEVER_ON_THE_PAGE = (
    *("cli/", "hints/", "editor/auth", "editor/server", "balance/spreadsheets"),
    *(
        "api/export",
        "api/maps",
        "edits/checked",
        "files/drawings/",
    ),  # It takes no shapes or Map.
)


def sentences(tree):
    """Every string of several words that is not a docstring or a pattern."""
    docs = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = (n for n in ast.walk(tree) if isinstance(n, ast.Constant) and id(n) not in docs)
    return [
        n.value
        for n in texts
        if isinstance(n.value, str) and not re.search(r"\\|\(\?", n.value) and " " in n.value
    ]


def advice_given():
    for file, tree in SOURCES.items():
        for call in (node for node in ast.walk(tree) if isinstance(node, ast.Call)):
            if getattr(call.func, "id", "") == "advise" and isinstance(call.args[0], ast.Constant):
                yield file, call.args[0].value, {keyword.arg for keyword in call.keywords}


def test_only_the_tables_of_words_name_a_flag_a_key_or_a_click():
    def slips(pattern, exempt):
        files = (file for file in SOURCES if not file.startswith(exempt))
        return [(f, text) for f in files for text in sentences(SOURCES[f]) if pattern.search(text)]

    assert slips(FOR_A_TERMINAL, ABOUT_FILES + NEVER_ON_THE_PAGE) == []
    assert slips(FOR_THE_PAGE, ("editor/", "hints/", "cli/commands/edit")) == []


def test_all_advice_has_words_that_its_values_fill():
    for file, action, values in advice_given():
        if file.startswith(("lint/", "edits/", "editor/")):
            assert WORDINGS[action].page, file
        for words in filter(None, WORDINGS[action]):
            fields = {field for _, field, *_ in Formatter().parse(words) if field}
            assert fields <= values, (file, action)


def test_no_words_are_left_over():
    given = {action for _, action, _ in advice_given()}
    assert WORDINGS.keys() - given == set()


def test_a_script_is_told_of_no_flag_or_command():
    told = [words.python or words.terminal for words in WORDINGS.values()]
    assert [text for text in told if re.search(r"(?<![\w-])--?[a-z]|mapkit [a-z]", text)] == []


def test_each_front_end_has_its_own_words(workspace):
    with pytest.raises(MapkitError) as caught:
        trace_map(drawn("a"), source="colours")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.hint.startswith("pass replace=True")
    assert error.terminal_hint.startswith("use --replace")
    assert for_the_page(error.hint) == "trace again to replace them"


def test_a_note_is_in_the_words_of_whoever_asked(run, workspace):
    Image.fromarray(np.tri(64, dtype=np.uint8) * 200).save("h.png")
    assert any("nodata=0" in note for note in import_heightmap("a", "h.png").notes)
    assert "--nodata 0" in run("import", "heightmap", "b", "h.png").stderr


def test_a_name_that_looks_like_advice_is_left_alone():
    hint = 'rename "--from colours {x}", or ' + advise("derive")
    assert for_the_page(hint) == 'rename "--from colours {x}", or press Derive'


@pytest.mark.parametrize("rule", sorted(FAULTS))
def test_a_finding_keeps_its_advice_as_data(rule):
    clean, random = playable(4, 0), Random(0)
    board, _ = next(filter(None, (FAULTS[rule](clean, random) for _ in range(200))))
    for finding in check(document_of(board), slow=False):
        assert not FOR_A_TERMINAL.search(for_the_page(finding.hint))


def test_a_finding_advises_a_script_and_a_terminal_each_in_its_own_words(run):
    save(drawn("abcd"), "bare")
    (finding,) = lint_maps("bare", select="no-zone").findings
    assert finding.hint.startswith("call `derive_map`")
    for form in ("text", "json", "github", "sarif", "junit"):
        assert "run `mapkit derive`" in run("lint", "bare", "--format", form, status=1).stdout
