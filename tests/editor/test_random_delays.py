"""However late the replies come, the same gestures give the same file.

`MAPKIT_LONGEST_DELAY=2` delays each by up to two seconds, which takes some minutes.
"""

import os
import random

from mapkit.api.maps import load, save
from tests.editor.driving import SLOW_REPLIES

GESTURES = 300
LONGEST_DELAY = float(os.environ.get("MAPKIT_LONGEST_DELAY", "0.1"))
DELAYS = """([seed, longest]) => {
    const next = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
    replies.wait = () => new Promise((resolve) => setTimeout(resolve, 1000 * longest * next()));
}"""


def random_job(chance):
    """The gestures of one small job. Each is a method of `Designer`, and its arguments."""

    def spot():
        return chance.randrange(130, 870), chance.randrange(130, 870)

    def keys(*pressed):
        return [("press", key) for key in pressed]

    def clicks(count):
        return [("click", spot()) for _ in range(count)]

    name = "".join(chance.choices("bekmsvwxyz", k=4))
    naming = [*keys("Enter"), ("type", name), *keys("Enter", "Escape")]
    x, y = spot()
    jobs = [
        [*keys("q"), *clicks(2)],
        [*keys("q"), *clicks(1), *naming],
        [*keys("q"), *clicks(2), *keys("Delete")],
        [*keys("v"), *clicks(1), *naming],
        [*keys("v"), *clicks(1), *keys(chance.choice("012"))],
        [*keys("e", chance.choice("012")), *clicks(2)],
        [*keys("k"), ("drag", (60, y), (940, spot()[1]))],
        [*keys("p"), *clicks(3), *keys("Enter")],
        [*keys("Shift+W"), ("drag", (x, y), (x + 40, y), (x + 40, y + 40))],
        [*keys("Shift+B"), ("drag", spot(), spot())],
        [*keys(chance.choice("xzlms")), *clicks(3)],
        [("button", "Derive")],
        keys("Control+z", "Control+z", "Control+y"),
    ]
    return chance.choice(jobs)


def test_late_replies_change_nothing(editor, tabs, yard, fuzz_seed):
    chance, gestures = random.Random(fuzz_seed), []
    while len(gestures) < GESTURES:
        gestures += random_job(chance)
    texts = []
    for is_patient in (True, False):
        designer, path = tabs(), editor.folder / "maps" / f"patient_{is_patient}.toml"
        save(yard, path)
        designer.open(f"{editor.address}&map=maps/{path.name}")
        if not is_patient:
            designer.page.evaluate(SLOW_REPLIES)
            designer.page.evaluate(DELAYS, [fuzz_seed + 1, LONGEST_DELAY])
        designer.is_patient = is_patient
        for method, *arguments in gestures:
            getattr(designer, method)(*arguments)
            designer.settle()
        designer.page.set_default_timeout(1_200_000)
        designer.is_patient = True
        designer.settle()
        texts.append(path.read_text())
    assert texts[0] == texts[1]
    assert len(load(path).regions) > 5
