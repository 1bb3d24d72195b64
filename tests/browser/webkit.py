"""A real WebKit, which is Safari's engine: WebKitGTK on a virtual screen, through WebDriver."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from pages import PATIENCE_MS, PLAYER, eventually

MINI_BROWSER = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
INSTALLED = bool(MINI_BROWSER and all(map(shutil.which, ("WebKitWebDriver", "xvfb-run", "xauth"))))
DOUBLE_CLICK_MS = 1  # a board ignores the second half of one, and a script clicks fast enough
# Optimising all of Python's WebAssembly would be a third of the work. Its hottest part is enough.
SHORT_LIVED = {
    "JSC_useWasmOSR": "0",
    "JSC_thresholdForOMGOptimizeAfterWarmUp": "5000000",
    "JSC_thresholdForOMGOptimizeSoon": "500000",
}
AT_REST = '[data-live][data-waiting="false"]:not([aria-busy])'

# A board fits its cards again in the frames after its size changes, so the button may still move.
CORNER = """async (board, action) => {
  const button = board.querySelector(`[data-action="${action}"]`);
  for (;;) {
    button.scrollIntoView({block: "center", behavior: "instant"});
    const {x, y} = button.getBoundingClientRect();
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const now = button.getBoundingClientRect();
    if (now.x === x && now.y === y) return {x: Math.round(x) + 12, y: Math.round(y) + 16};
  }
}"""


class WebKit:
    def __init__(self, port):
        self.url = f"http://127.0.0.1:{port}/session"
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(MINI_BROWSER), "args": ["--automation"]},
            "timeouts": {"implicit": PATIENCE_MS, "script": 4 * PATIENCE_MS},
        }
        self.url += "/" + self.call("", capabilities={"alwaysMatch": wanted})["sessionId"]
        self.call("/window/rect", width=1024, height=900)

    def call(self, path, method="POST", **parameters):
        body = json.dumps(parameters).encode() if method == "POST" else None
        request = Request(self.url + path, body, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=300) as reply:
                return json.load(reply)["value"]
        except HTTPError as refusal:
            raise AssertionError(f"{path} {parameters}: {refusal.read().decode()}") from None

    def open(self, url):
        self.call("/url", url=url)

    def reload(self):
        self.call("/refresh")

    def run(self, function, *arguments):
        """Calls a JavaScript function in the page, and awaits its result."""
        return self.call(
            "/execute/sync", script=f"return ({function})(...arguments)", args=arguments
        )

    def find(self, selector):
        """Waits for at least one."""
        found = self.call("/elements", using="css selector", value=selector)
        assert found, f"no {selector} in: {self.run('() => document.body.innerText')[:2000]}"
        return found

    def text(self, element):
        return self.run("element => element.innerText", element)

    def settle(self, board):
        """Waits until the board will change no more by itself, and gives its turn."""
        eventually(lambda: self.run("(board, css) => board.matches(css)", board, AT_REST))
        return self.turn(board)

    def turn(self, board):
        return self.run("board => board.dataset.turn", board)

    def click(self, board, action, typed=""):
        """With the mouse, on a card's uncovered corner. It waits for the reply and the bots."""
        before = self.settle(board)
        if typed:
            (field,) = self.run("board => board.querySelector('input')", board).values()
            self.call(f"/element/{field}/value", text=typed)
        steps = [
            {"type": "pointerMove", **self.run(CORNER, board, action)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.call("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        self.call("/actions", "DELETE")
        eventually(lambda: self.turn(board) != before)
        self.settle(board)
        assert "Something went wrong" not in self.text(board), action

    def next_step(self):
        """The driver may answer before the page has had the click."""
        place = "() => [location.search, history.state]"
        before = self.run(place)
        (button,) = self.find('[data-step="next"]')[0].values()
        self.call(f"/element/{button}/click")
        eventually(lambda: self.run(place) != before)

    def play_to_the_end(self, board):
        self.run(PLAYER, board, {"steps": None, "patience": PATIENCE_MS})


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def started(home):
    """A browser that has never seen a page."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # WebKitGTK takes its wish for less motion from GTK. Flying cards would dodge the mouse.
    settings = home / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    wishes = ("gtk-enable-animations = false", f"gtk-double-click-time = {DOUBLE_CLICK_MS}")
    settings.write_text("\n".join(["[Settings]", *wishes]))
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), **SHORT_LIVED}
    environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"  # half the work without a graphics card
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1280x1024x24"]
    with (home / "webkit.log").open("w") as log:
        driver = psutil.Popen(
            [*screen, "WebKitWebDriver", f"--port={port}"],
            env=environment,
            stdout=log,
            stderr=subprocess.STDOUT,
        )
    try:
        eventually(lambda: is_listening(port))
        yield WebKit(port)
    finally:
        # xvfb-run ends with its driver, and then clears its screen away.
        for process in driver.children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if process.name() != "Xvfb":
                    process.terminate()
        driver.wait(60)
