"""Whether each reader takes time in proportion to its input, be that sound or senseless."""

import json
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import BytesIO
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from zipfile import ZipFile

from nbformat import v4

from cardlib import records
from cardlib.cards import parse
from cardlib.cards.words import LONGEST_TEXT
from cardlib.game import files, replay, split_moves
from cardlib.games import grobhaeusern, quodlibet, schafkopf
from cardlib.games.schafkopf.contracts import read_contract
from cardlib.lessons.schafkopf.typed_tricks import read_tricks
from cardlib.message import BadInput
from cardlib.publish.navigation import read_notebook
from cardlib.publish.prose import prose, still_output
from cardlib.records import position_code
from cardlib.teaching.classroom import bundle, fork_links, hand_in, tournament
from cardlib.teaching.classroom.assignment import read_assignment
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.teaching.tutor.progress import Progress
from report import arguments, report

LIMIT = files.MOST_BYTES - 5000  # leaves room for what stands around the part that grows
COURSE = chapters(NOTEBOOKS / "en")
HAND = """Geber: D
A hat: EU GU EA EZ GA S9
B hat: HU EK GZ GK HA HZ
C hat: SU EO G9 SA SZ HK
D hat: E9 GO HO H9 SK SO
A spielt Wenz
A spielt aus: EU HU SU H9
A spielt aus: EA EK EO E9
A spielt aus: GA GK G9 GO
A spielt aus: S9 HA SA SK
C spielt aus: SZ SO GU HZ
A spielt aus: EZ GZ HK HO
{} Das Einzelspiel kostet 40 Punkte.
1 40 +120 -40 -40 -40 0
"""
# Each is repeated to the size that is wanted.
FILLERS = ("x", "1", " ", "\n", "EO ", "Eichel Ober, ", "pass, ", "a: ", "1. West: EO\n", "♥", "-")
MARKS = ("\u0301", "\u0323")  # accents, which Unicode has to sort
Make = Callable[[int], str]


class Reader(NamedTuple):
    read: Callable[[str], object]
    usual: int  # bytes
    inputs: list[Make]
    limit: int = LONGEST_TEXT


def repeated(filler: str, size: int) -> str:
    return filler * max(size // len(json.dumps(filler, ensure_ascii=False)[1:-1].encode()), 1)


def texts(around: Callable[[str], str] = str, *more: str) -> list[Make]:
    fills: list[Make] = [partial(repeated, filler) for filler in (*FILLERS, *more)]
    fills.append(lambda size: "a" + "".join(mark * (size // 4) for mark in MARKS))
    return [lambda size, fill=fill: around(fill(size)) for fill in fills]


def record(game: ModuleType, moves: str = "", **deal: object) -> str:
    document = json.loads(records.dumps(game.deal(seed=1)))
    document |= {"moves": moves, "deal": document["deal"] | deal}
    return json.dumps(document, ensure_ascii=False)


def document(kind: str, version: int, **body: object) -> str:
    return json.dumps({"format": f"cardlib-{kind}", "version": version, **body}, ensure_ascii=False)


def stars(size: int) -> dict[str, int]:
    return {f"stars/03-follow-suit/{number:08x}": 3 for number in range(size // 36)}


def with_histories(size: int) -> str:
    times = {
        f"skill/{number}": [[at, ["", True]] for at in range(20)] for number in range(size // 400)
    }
    return document("progress", 4, entries=dict.fromkeys(times, 5), times=times)


def zip_of_hand_ins(size: int) -> bytes:
    with ZipFile(data := BytesIO(), "w") as archive:
        for number in range(count := min(size // 2000, bundle.MOST_FILES)):
            archive.writestr(f"{number}.json", handed_in(entries=stars(size // count - 1000)))
    return data.getvalue()


def handed_in(task: str = "lessons-3", entries: object = None, **work: object) -> str:
    work = {"id": "0123abcd", "name": "Resi", "answers": [], "deals": []} | work
    return document("result", 1, task=task, work=work, entries=entries or {})


def read_hand_in(text: str) -> object:
    tournament.score.cache_clear()
    return hand_in.read(text.encode(), COURSE)


def read_moves(game: ModuleType, text: str) -> object:
    return replay(game.deal(seed=1), split_moves(text))


def notebook(text: str, cells: int = 1) -> str:
    return json.dumps(v4.new_notebook(cells=[v4.new_markdown_cell(text) for _ in range(cells)]))


def read_text_cells(text: str) -> object:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "lesson.ipynb")).write_text(text)
        return [prose(path.parent, cell.source) for cell in read_notebook(path).cells]


def readers() -> dict[str, Reader]:
    games, start = (schafkopf, grobhaeusern, quodlibet), schafkopf.deal(seed=1)
    contest = partial(handed_in, "tournament-schafkopf")
    found = {
        "cards": Reader(parse, 100, texts()),
        "contract": Reader(read_contract, 20, texts(str, "Herz ", "solo ")),
        "tricks": Reader(read_tricks, 200, texts()),
        "position_code": Reader(position_code.decode, 50, texts()),
        "assignment": Reader(
            partial(read_assignment, course=COURSE), 20, texts("lessons {}".format, "3,")
        ),
        "forks": Reader(partial(fork_links.table, start), 50, texts(str, "pass:1:1.0,", ":1")),
        "log": Reader(
            lambda text: records.read_log(text.encode()),
            20_000,
            [
                partial(repeated, HAND),
                partial(repeated, HAND.replace("EU GU", "EO " * 5000)),
                partial(repeated, HAND.replace("EU GU", "a: " * 60)),
                *texts(HAND.format, " hat:", "9 mal gespritzt ", "Geber:\n"),
                *texts(lambda text: HAND.replace("EU GU", text)),
                *texts(lambda text: HAND.replace("Wenz", text)),
            ],
            LIMIT,
        ),
        "record": Reader(
            lambda text: records.loads(text.encode()),
            1000,
            [
                *(make for game in games for make in texts(partial(record, game))),
                *texts(lambda text: record(schafkopf, hands=[text, "", "", ""])),
                lambda size: record(grobhaeusern, hands=["Herz 7"] * (size // 10)),
                lambda size: "[" * size,
            ],
            LIMIT,
        ),
        "progress": Reader(
            lambda text: Progress().imported(text.encode()),
            10_000,
            [
                lambda size: document("progress", 1, entries=stars(size)),
                with_histories,
                *texts(lambda text: document("progress", 1, entries={f"stars/{text}": 3})),
            ],
            LIMIT,
        ),
        "hand_in": Reader(
            read_hand_in,
            2000,
            [
                lambda size: handed_in(entries=stars(size)),
                *texts(lambda text: handed_in(name=text)),
                *texts(handed_in),
            ],
            LIMIT,
        ),
        "zip": Reader(
            lambda data: [hand_in.read(read(), COURSE) for _, read in bundle.files_in(data)],
            60_000,
            [zip_of_hand_ins],
            bundle.MOST_BYTES,
        ),
        "hand_in_tournament": Reader(
            read_hand_in,
            1000,
            [
                lambda size: contest(deals=["pass"] * (size // 8)),
                *texts(lambda text: contest(deals=[text])),
            ],
            LIMIT,
        ),
        "notebook": Reader(
            read_text_cells,
            20_000,
            [
                lambda size: notebook("## Trumps\n\n" + "An *Ober* wins. " * 30, size // 600),
                *(
                    lambda size, filler=filler: notebook(repeated(filler, size))
                    for filler in ("x", "word\n", "<img ")
                ),
            ],
            LIMIT,
        ),
        "notebook_spaces": Reader(
            read_text_cells, 1000, [lambda size: notebook(f"a{' ' * size}b")]
        ),
        "notebook_output": Reader(
            lambda text: still_output(NOTEBOOKS, {"text/html": text}),
            20_000,
            texts(str, "<img ", '<img src="'),
            LIMIT,
        ),
    }
    moves = {
        f"moves_{game.deal(seed=1).game}": Reader(partial(read_moves, game), 200, texts())
        for game in games
    }
    return found | moves


def cpu_ms(read: Callable[[str], object], text: str, rounds: int) -> float:
    """The best of some rounds. A refusal counts as read, and any other error ends the run."""
    times = []
    for _ in range(rounds):
        before = time.process_time()
        with suppress(BadInput):
            read(text)
        times.append(1000 * (time.process_time() - before))
    return min(times)


def measure(reader: Reader, rounds: int) -> dict[str, float]:
    """The slowest input at each size. A ratio is its time a byte against the usual size's."""

    def slowest(size: int) -> float:
        return max(cpu_ms(reader.read, make(size), rounds) for make in reader.inputs)

    slowest(reader.usual)  # loads catalogues and fills caches
    usual, tenfold, limit = map(slowest, (reader.usual, 10 * reader.usual, reader.limit))
    return {
        "usual_ms": round(usual, 3),
        "tenfold_ratio": round(tenfold / usual / 10, 2),
        "limit_ratio": round(limit / usual / (reader.limit / reader.usual), 2),
        "limit_ms": round(limit),
    }


def main() -> None:
    options = arguments(__doc__, rounds=3)
    figures = {name: measure(reader, options.rounds) for name, reader in readers().items()}
    report(figures, options.json)


if __name__ == "__main__":
    main()
