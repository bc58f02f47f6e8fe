"""Nothing is lost without the page saying so: to a failed save, a text editor or a dead server."""

import shutil

from playwright.sync_api import expect

from mapkit.api.maps import load, save
from tests.boards import drawn
from tests.editor.driving import serving


def test_an_edit_that_cannot_be_saved_is_taken_off_the_page_again(editor, designer, opened):
    path = opened(drawn("ab"))
    # A file where the folder of its earlier texts should be.
    blocker = editor.folder / ".mapkit" / "undo" / f"maps%{path.name}"
    shutil.rmtree(blocker)
    blocker.touch()
    designer.press("2")
    designer.click((50, 50))
    expect(designer.page.locator(".refusal")).to_contain_text("cannot be written")
    expect(designer.page.locator(".region.level-2")).to_have_count(0)


def test_changes_from_a_text_editor_and_a_second_tab_appear_and_are_kept(designer, tabs, opened):
    path, second = opened(drawn("ab")), tabs()
    second.open(designer.page.url)
    name = '<img src=x onerror="alert(1)">'
    text = path.read_text("utf-8").replace("[regions.b]", f"# Mine\n[regions.b]\nname = '{name}'")
    path.write_text(text + "oops", "utf-8")
    expect(designer.page.locator("#alarm")).to_contain_text("mended")
    path.write_text(text, "utf-8")
    for tab, key, spot, seen in (
        (designer, "1", (50, 50), ".label:not(.unnamed)"),
        (second, "2", (150, 50), ".region.level-1"),
    ):
        expect(tab.page.locator(seen)).to_have_count(1)
        tab.press(key)
        tab.click(spot)
    expect(designer.page.locator(".region.level-2")).to_have_count(1)
    assert [(r.elevation, r.name) for r in load(path).regions.values()] == [(1, None), (2, name)]
    assert "# Mine" in path.read_text("utf-8")


def test_a_lost_server_is_shown_without_an_edit(designer, tmp_path):
    save(drawn("ab"), tmp_path / "maps" / "two.toml")
    with serving(tmp_path, "two") as server:
        designer.open(server.address)
    expect(designer.page.locator("#alarm")).to_contain_text("not answering")
    designer.page.goto("about:blank")
    assert [error for error in designer.errors if "Failed to load" not in error] == []
    designer.errors.clear()


def test_news_of_an_outside_change_does_not_hide_that_an_edit_was_refused(designer, opened):
    path, page = opened(drawn("ab")), designer.page

    def cross(route):
        path.write_bytes(path.read_bytes() + b"# Mine\n")
        route.continue_()

    page.route("**/api/do/*", cross)
    designer.press("2")
    designer.click((50, 50))
    expect(page.locator(".toast.note")).to_contain_text("changed outside")
    expect(page.locator(".refusal")).to_contain_text("this edit was not made")
