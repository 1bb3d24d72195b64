"""One lesson in Firefox, which is driven through its own WebDriver BiDi port."""

import json
import os
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from pages import eventually
from support import activities, solution_steps

LESSON = "01-cards-and-tricks"
# As in Chromium, optimised WebAssembly would come too late to repay its making.
PREFERENCES = """user_pref("ui.prefersReducedMotion", 1);
user_pref("javascript.options.wasm_optimizingjit", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);"""


class Firefox:
    def __init__(self, socket):
        self.socket = socket
        self.call("session.new", capabilities={})
        self.tab = self.call("browsingContext.create", type="tab")["context"]

    def call(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def evaluate(self, expression):
        target = {"context": self.tab}
        reply = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=False
        )
        return reply["result"].get("value")

    def click(self, element):
        eventually(lambda: self.evaluate(f"Boolean({element})"))
        self.evaluate(f"{element}.scrollIntoView({{block: 'center'}})")
        x, y = (self.evaluate(f"{element}.getBoundingClientRect().{axis}") for axis in "xy")
        moves = [
            {"type": "pointerMove", "x": round(x) + 12, "y": round(y) + 16},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        self.call("input.performActions", context=self.tab, actions=[mouse])
        self.call("input.releaseActions", context=self.tab)  # or the next would be a double click


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Firefox is not installed")
    (tmp_path / "user.js").write_text(PREFERENCES)
    command = [program, "--headless", "--profile", tmp_path, "--remote-debugging-port=0"]
    log = tmp_path / "firefox.log"
    with log.open("w") as sink:
        process = subprocess.Popen(command, stderr=sink, env={**os.environ, "HOME": str(tmp_path)})
    try:
        eventually(lambda: "ws://" in log.read_text())
        with connect(re.search(r"ws://\S+", log.read_text())[0] + "/session", proxy=None) as socket:
            yield Firefox(socket)
    finally:
        process.terminate()
        process.wait(60)


def solve(firefox, board, steps):
    eventually(lambda: firefox.evaluate(f"{board}.dataset.live"))
    for action, value in steps:
        if value:
            firefox.evaluate(f"{board}.querySelector('input').value = '{value}'")
        turn = f"{board}.dataset.turn"
        before = firefox.evaluate(turn)
        firefox.click(f"""{board}.querySelector('[data-action="{action}"]')""")
        eventually(lambda turn=turn, before=before: firefox.evaluate(turn) != before)
    eventually(lambda: "★★★" in firefox.evaluate(f"{board}.innerText"))


def test_a_lesson_is_finished_in_firefox(site, firefox):
    url = site.lesson(f"en/{LESSON}") + "?view=page"
    firefox.call("browsingContext.navigate", context=firefox.tab, url=url, wait="complete")
    for place, activity in enumerate(activities(LESSON)):
        if steps := solution_steps(activity):
            solve(firefox, f"document.querySelectorAll('.cl-board')[{place}]", steps)
    kept = firefox.evaluate("Object.keys(localStorage).filter(key => /stars/.test(key)).length")
    assert kept == sum(bool(solution_steps(each)) for each in activities(LESSON)) > 9
