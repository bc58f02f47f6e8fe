"""A running `mapkit edit`, and a designer's hands on its page. The benchmark uses these too."""

import io
import subprocess
import sys
from base64 import b64encode
from contextlib import contextmanager

import shapely
from PIL import Image

LEVEL = shapely.Polygon([(100, 100), (900, 100), (900, 500), (500, 500), (500, 300), (100, 300)])
"""What the `screenshot` fixture shows."""
TO_SCREEN = """([x, y]) => {
    const matrix = document.getElementById("layer-regions").getScreenCTM();
    const point = new DOMPoint(x, y).matrixTransform(matrix);
    return [point.x, point.y];
}"""
DROP = """([name, bytes, kind]) => {
    const files = new DataTransfer();
    files.items.add(new File([Uint8Array.from(atob(bytes), (c) => c.charCodeAt(0))], name));
    document.body.dispatchEvent(kind === "drop"
        ? new DragEvent(kind, { dataTransfer: files, bubbles: true })
        : new ClipboardEvent(kind, { clipboardData: files, bubbles: true }));
}"""

SLOW_REPLIES = """() => {
    const { fetch } = window;
    window.replies = { wait: () => {} };
    window.fetch = async (...request) => {
        const reply = await fetch(...request);
        await replies.wait();
        return reply;
    };
}"""
HOLD = """() => {
    const released = new Promise((resolve) => { replies.release = resolve; });
    replies.wait = () => released;
}"""


@contextmanager
def serving(workspace, *words, **how):
    """The editor's process, with the first line of its output as `address`."""
    command = [sys.executable, "-m", "mapkit", "edit", *words, "--no-browser"]
    how = {"cwd": workspace, "stdout": subprocess.PIPE, "text": True, **how}
    with subprocess.Popen(command, **how) as server:
        try:
            server.address = server.stdout.readline().strip()
            yield server
        finally:
            server.terminate()


class Designer:
    """Real pointer and key events, at points given in picture pixels."""

    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        self.is_patient = True
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda m: m.type in ("error", "warning") and self.errors.append(m.text))
        page.on("request", lambda request: self.requests.append(request.url))

    def open(self, address):
        self.page.goto(address)
        self.settle()

    @contextmanager
    def ahead_of_the_server(self):
        """No reply reaches the page until the block ends, and no gesture in it waits for one."""
        self.page.evaluate(SLOW_REPLIES)
        self.page.evaluate(HOLD)
        self.is_patient = False
        try:
            yield
        finally:
            self.is_patient = True
            self.page.evaluate("replies.release()")
        self.settle()

    def settle(self):
        if not self.is_patient:
            return
        self.page.locator("#status:is([data-word=Saved], [data-word='Not saved'])").wait_for()

    def screen(self, point):
        return self.page.evaluate(TO_SCREEN, list(point))

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, *points, holding=None):
        if holding:
            self.page.keyboard.down(holding)
        for point in points:
            self.page.mouse.click(*self.screen(point))
            self.settle()
        if holding:
            self.page.keyboard.up(holding)

    def double_click(self, point):
        self.page.mouse.dblclick(*self.screen(point))
        self.settle()

    def second_press(self, x, y):
        """The second half of a double click, at a point of the screen."""
        self.page.mouse.move(x, y)
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)
        self.settle()

    def type(self, text):
        self.page.keyboard.type(text)

    def drag(self, start, *points):
        self.page.mouse.move(*self.screen(start))
        self.page.mouse.down()
        for point in points:
            self.page.mouse.move(*self.screen(point), steps=3)
        self.page.mouse.up()
        self.settle()

    def button(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()

    def tool(self, name):
        """Open the tool's step in the toolbar, and take it."""
        tool = f'.tool[data-name="{name}"]'
        self.page.locator(f"#rail section:has({tool}) .step").click()
        self.page.locator(f"#rail {tool}").click()
        self.settle()

    def type_into(self, label, text):
        field = self.page.get_by_role("textbox", name=label, exact=True)
        field.fill(text)
        field.press("Enter")
        self.settle()

    def drop(self, file, kind="drop"):
        self.page.evaluate(DROP, [file.name, b64encode(file.read_bytes()).decode(), kind])

    def choose(self, name, file):
        """Give a file to the browser's own file input, which a button opens."""
        with self.page.expect_file_chooser() as chooser:
            self.button(name)
        chooser.value.set_files(file)

    def start_from(self, address, picture, view="Overhead view", kind="drop"):
        self.page.goto(address)
        self.page.get_by_text("Drop or paste a screenshot").wait_for()
        self.drop(picture, kind)
        self.button(view)
        self.button("Create")
        self.settle()

    def map_file(self, workspace):
        return workspace / self.page.locator("#bar small").inner_text()

    def screenshot(self):
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")

    def findings(self):
        """The rules in the list of checks, once all of them have run."""
        self.page.locator("#checks[aria-busy=false]").wait_for()
        return self.page.locator("#checks li").evaluate_all("all => all.map(e => e.dataset.rule)")
