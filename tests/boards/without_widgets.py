"""Run by test_session.py: finishes a lesson and a match with no widget library to be had."""

import json
import sys

sys.modules.update(dict.fromkeys(("anywidget", "ipywidgets", "IPython", "ipykernel", "traitlets")))

from cardlib.boards.host import Host, hosting  # noqa: E402
from cardlib.lessons import QuodlibetLesson  # noqa: E402
from cardlib.teaching.tutor.course import NOTEBOOKS  # noqa: E402

stored = {}


def click(board, action, value=""):
    turn = board.frame["turn"]
    for _, message in board.receive({"action": action, "turn": turn, "value": value}):
        stored.update(json.loads(json.dumps(message)).get("store", {}))
    assert board.frame["turn"] == turn + 1, action
    while board.frame["wait"] is not None:
        click(board, "tick")


with hosting(Host("de")):
    scope = {}
    cells = json.loads((NOTEBOOKS / "de/03-follow-suit.ipynb").read_bytes())["cells"]
    first, *others = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    exec(first, scope)
    boards = [eval(source, scope) for source in others if source.startswith("lesson.")]
    table = QuodlibetLesson("match").play(seed=1)

for board, steps in zip(boards, json.load(sys.stdin), strict=True):
    if board.frame["wait"] is not None:
        click(board, "tick")
    for step in steps:
        click(board, *step)
if table.frame["wait"] is not None:
    click(table, "tick")
while not (table.activity.over and len(table.activity.match.rows) == 11):
    moves = table.activity.state.legal_moves()
    click(table, f"move:{moves[0]}" if moves else "next_deal")
print(json.dumps({"stored": stored, "last": table.frame["html"]}))
