"""What a class's server refuses, tried on a real one."""

import csv
import io
import re
import sqlite3

import pytest

from cardlib.cli import main
from school import VOTE, Client, class_server, hand_in_file, teachers_link

RIGHT, WRONG = ["aaaaaaaa", "follow", True, True], ["bbbbbbbb", "follow", False, True]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with class_server(tmp_path_factory.mktemp("class")) as running:
        yield running


@pytest.fixture
def teacher(server):
    client = Client(server.url)
    assert client.ask(teachers_link(server).removeprefix(f"{server.url}/"))[0] == 200
    for order in ({"erase": "all"}, {"closed": False}):
        assert client.ask("class/teacher/order", order)[0] == 200
    return client


@pytest.fixture
def join(server, teacher):
    return lambda name: Client(server.url).join(name=name)


def sheet(teacher):
    return list(csv.reader(io.StringIO(teacher.ask("class/teacher/results.csv")[1])))[1:]


def code_of(pupil):
    return re.search(r'id="code">(\w+)', pupil.ask("class/join?token=door")[1])[1]


def test_only_the_key_opens_the_teachers_routes(server, teacher, join):
    key = teachers_link(server).partition("key=")[2]
    anna = join("Anna")
    assert key not in server.wait_for("Ready").partition("Ready")[2]
    assert key not in anna.ask("class/join?token=door")[1]
    paths = ("", "?token=door", "?key=door", "?key=", "/live", "/results.csv", "/invitation")
    for visitor in (anna, Client(server.url)):
        for path in paths:
            status, reply = visitor.ask(f"class/teacher{path}")
            assert (status, "Anna" in str(reply)) == (403, False)
        assert visitor.ask("class/teacher/order", {"erase": "all"})[0] == 403
        assert visitor.ask("class/teacher/order", VOTE)[0] == 403
        assert visitor.ask("class/teacher/file", hand_in_file("Anna", [True]))[0] == 403
    assert sheet(teacher) == [["Anna", ""]]


def test_the_projected_join_link_comes_without_names_or_the_key(server, teacher, join):
    join("Anna")
    status, page = teacher.ask("class/teacher/invitation")
    assert (status, f">{server.url}/?token=door<" in page) == (200, True)
    assert "Anna" not in page
    assert teachers_link(server).partition("key=")[2] not in page


def test_a_qr_code_is_projected_only_if_a_tablet_can_follow_it(server, teacher):
    assert "█" not in server.wait_for("Ready")  # nor beside the secret link
    on_loopback = teacher.ask("class/teacher/invitation")[1]
    assert ("<img" in on_loopback, "--host 0.0.0.0" in on_loopback) == (False, True)
    by_proxy = teacher.ask("class/teacher/invitation", headers={"Host": "school.example"})[1]
    assert ("<img" in by_proxy, ">http://school.example/?token=door<" in by_proxy) == (True, True)


def test_a_pupil_who_moves_on_is_no_longer_stuck(teacher, join):
    anna = join("Anna")
    anna.sync([[letter * 8, "follow", False, True] for letter in "abc"], lesson="03-follow-suit")
    for lesson, stuck in (("03-follow-suit", True), ("19a-homework", False)):
        anna.sync(lesson=lesson)
        assert ("Stuck" in teacher.ask("class/teacher/live")[1]["now"]) == stuck


def test_joining_needs_the_token_and_an_open_door(server, teacher, join):
    assert Client(server.url).ask("class/join", {"name": "Eve"})[0] == 403
    code = code_of(join("Anna"))
    teacher.ask("class/teacher/order", {"closed": True})
    status, reply = Client(server.url).ask("class/join?token=door", {"name": "Ben"})
    assert (status, "admits nobody new" in reply["refusal"]) == (403, True)
    assert Client(server.url).join(code=f" {code[:3].upper()}-{code[3:]}").me["name"] == "Anna"


def test_another_site_cannot_use_the_cookies(teacher, join):
    anna = join("Anna")
    for headers in ({}, {"X-Cardlib": "1", "Origin": "http://elsewhere.example"}):
        assert teacher.ask("class/teacher/order", {"erase": "all"}, headers)[0] == 403
        assert anna.ask("class/join?token=door", {"name": "Eve"}, headers)[0] == 403
    assert len(sheet(teacher)) == 1


def test_a_pupil_reads_and_writes_only_as_themselves(server, teacher, join):
    anna, ben = join("Anna"), join("Ben")
    anna.sync([RIGHT], {"skill/follow": "1"})
    assert ben.ask(f"class/sync?owner={anna.me['owner']}")[1]["progress"] == {}
    teacher.ask("class/teacher/order", VOTE)
    vote = anna.sync()[1]["vote"]["id"]
    assert ben.sync([WRONG], owner=anna.me["owner"], vote=[vote, 1])[0] == 401
    assert Client(server.url).ask("class/sync")[0] == 401
    assert anna.sync()[1]["vote"]["choice"] is None
    assert sheet(teacher) == [["Anna", "1", "1", ""], ["Ben", "0", "0", ""]]


def test_a_pupil_has_one_vote_while_it_is_open(teacher, join):
    anna, ben = join("Anna"), join("Ben")
    teacher.ask("class/teacher/order", VOTE)
    vote = anna.sync()[1]["vote"]["id"]
    for choice in (0, 2, 2):
        anna.sync(vote=[vote, choice])
    assert "vote" in ben.sync(vote=[vote, 3])[1]["refused"]
    assert teacher.ask("class/teacher/order", VOTE)[1]["tally"] == [2, 1, []]
    closed = {**VOTE, "open": False}
    teacher.ask("class/teacher/order", closed)
    assert "closed" in ben.sync(vote=[vote, 0])[1]["refused"]["vote"]
    assert teacher.ask("class/teacher/order", closed)[1]["tally"] == [2, 1, [0, 0, 1]]


def test_a_pupil_who_comes_back_by_the_field_for_newcomers_gets_no_second_row(
    server, teacher, join
):
    code = code_of(join("Anna"))
    status, reply = Client(server.url).ask("class/join?token=door", {"name": " anna\u200b"})
    assert (status, "type your personal code" in reply["refusal"]) == (409, True)
    assert [join(typed).me["name"] for typed in (code.upper(), f"Anna {code}")] == ["Anna"] * 2
    assert [row[0] for row in sheet(teacher)] == ["Anna"]


def test_nicknames_stay_text(server, teacher, join):
    names = [join(name).me["name"] for name in (" Anna\u200b", "<img src=x>", "=1+1")]
    assert names == ["Anna", "<img src=x>", "=1+1"]
    join("Ben").sync(lesson="<img \ud800")
    page = teacher.ask("class/teacher")[1]
    assert "&lt;img src=x&gt;" in page
    assert "<img" not in page
    assert [row[0] for row in sheet(teacher)] == ["'<img src=x>", "'=1+1", "Anna", "Ben"]
    for name in ("", "\u200b", "x" * 25):
        status, reply = Client(server.url).ask("class/join?token=door", {"name": name})
        assert (status, reply["refusal"]) == (400, "Type a name of 1 to 24 characters.")


def test_a_resent_answer_counts_once_and_three_wrong_ones_mean_stuck(teacher, join):
    anna = join("Anna")
    for answers in ([RIGHT, WRONG], [WRONG], [WRONG], [["cccccccc", "follow", False, False]]):
        anna.sync(answers)
    assert sheet(teacher) == [["Anna", "1", "2", ""]]
    assert "Stuck" not in teacher.ask("class/teacher/live")[1]["now"]
    anna.sync([["dddddddd", "follow", False, False]])
    assert "Stuck" in teacher.ask("class/teacher/live")[1]["now"]


def test_hand_ins_count_once_find_their_row_and_bad_ones_are_refused(teacher, join):
    def drop(data):
        reply = teacher.ask("class/teacher/file", data)[1]
        return reply.get("said") or reply["refusal"]

    _, second, _ = join("Anna"), join("Anni"), join("Ben")
    row = re.search(r'"(\d+)"><th scope="row">Anni', teacher.ask("class/teacher/live")[1]["pupils"])
    teacher.ask("class/teacher/row", {"rename": int(row[1]), "name": "Anna"})
    early, late = (hand_in_file("ben", [True, False, True][:n], work="ab" * 8) for n in (2, 3))
    assert [drop(data).split()[0] for data in (early, late, early, late)] == [
        *["Counted"] * 2,
        *["Already"] * 2,
    ]
    assert "Counted for Anna (2)" in drop(hand_in_file(f"Anna {code_of(second)}", [True]))
    assert "row of its own: Anna (3)" in drop(hand_in_file("Anna", [False]))
    assert "Counted for Ben" in drop(hand_in_file("Ben", [False]))
    assert "damaged" in drop(late[:60])
    assert "not a file to hand in" in drop(b'{"format": "other"}')
    assert "empty" in drop(b"")
    assert "over 1 MB" in drop(late + b" " * 1_000_000)
    assert [row[:5] for row in sheet(teacher)] == [
        ["Anna", "0", "0", "", ""],
        ["Anna (2)", "1", "1", "1", "1"],
        ["Anna (3)", "0", "1", "0", "1"],
        ["Ben", "2", "4", "2", "3"],
    ]


def test_size_and_rate_are_limited_and_the_limit_is_named(teacher, join):
    anna, ben = join("Anna"), join("Ben")
    assert anna.sync(lesson="x" * 1_000_000)[0] == 413
    for broken in (b"{", b"[]", {"owner": anna.me["owner"], "answers": [[1]], "progress": {}}):
        assert anna.ask("class/sync", broken)[0] == 400
    form = '{"settings": {"text": "%s"}}' % ("x" * 5000)
    halves = [{f"form/{half}/{n}": form for n in range(110)} for half in "ab"]
    assert anna.sync(progress=halves[0])[1]["refused"] == {}
    assert "over 1 MB" in anna.sync([RIGHT], halves[1])[1]["refused"]["progress"]
    assert sheet(teacher)[0] == ["Anna", "1", "1", ""]
    many = [[[f"{batch}{n:08}", "", True, True] for n in range(10_000)] for batch in "ab"]
    assert anna.sync(many[0])[1]["refused"] == {}
    assert "20,000 answers" in anna.sync(many[1])[1]["refused"]["answers"]
    refusal = next(reply for _ in range(300) for status, reply in [anna.sync()] if status == 429)
    assert "100 in 10 seconds" in refusal["refusal"]
    assert ben.sync()[0] == 200


def test_the_five_hundred_and_first_pupil_is_refused(server, teacher, join):
    with sqlite3.connect(server.log.parent / "7b/class.sqlite") as file:
        rows = [(f"p{n}",) * 4 for n in range(499)]
        file.executemany("INSERT INTO pupils (name, typed, code, secret) VALUES (?, ?, ?, ?)", rows)
    file.close()
    join("Last")
    assert (
        "500 pupils" in Client(server.url).ask("class/join?token=door", {"name": "A"})[1]["refusal"]
    )


def test_erasing_leaves_nothing_in_the_file(server, teacher, join):
    pupil = join("Zacharias")
    pupil.sync([RIGHT], {"place": '"somewhere-private"'})
    file = server.log.parent / "7b/class.sqlite"
    assert b"somewhere-private" in file.read_bytes()
    row = re.search(r'data-erase="(\d+)"', teacher.ask("class/teacher/live")[1]["pupils"])[1]
    teacher.ask("class/teacher/order", {"erase": int(row)})
    assert not re.search(b"(?i)zacharias|somewhere-private|aaaaaaaa", file.read_bytes())
    assert pupil.sync()[0] == 401


def test_a_foreign_newer_or_damaged_file_is_left_alone(tmp_path):
    file = tmp_path / "class.sqlite"
    for script, cause in [
        ("CREATE TABLE marks (name)", "not a class of cardlib's"),
        ("PRAGMA application_id = 1667330660; PRAGMA user_version = 99", "newer cardlib"),
        ("", "is damaged"),
    ]:
        if script:
            sqlite3.connect(file).executescript(script).connection.close()
        else:
            file.write_text("Anna;2\n" * 50)
        before = file.read_bytes()
        with pytest.raises(SystemExit, match=cause):
            main(["serve", "--results", str(tmp_path), "--no-browser"])
        assert file.read_bytes() == before


def test_guessing_and_joining_in_bulk_are_stopped_but_typos_lock_nobody_else_out(tmp_path):
    """On a server of its own, since it locks this address out."""
    with class_server(tmp_path) as own:
        visitor = Client(own.url)
        code = code_of(Client(own.url).join(name="Anna"))
        tries = [
            visitor.ask("class/join?token=door", {"code": c})[0] for c in [*"0123456789", code]
        ]
        assert tries == [403] * 10 + [429]
        for _ in range(30):  # the other tablets behind this address, each with a typo
            tablet = Client(own.url)
            assert tablet.ask("class/join?token=door", {"code": "typo"})[0] == 403
            assert tablet.join(code=code).me["name"] == "Anna"
        without_cookies = [
            Client(own.url).ask("class/join?token=door", {"code": c})[0]
            for c in [*["guess"] * 110, code]
        ]
        assert without_cookies == [403] * 110 + [429]
        joins = [visitor.ask("class/join?token=door", {"name": f"B{n}"})[0] for n in range(60)]
        assert joins == [200] * 59 + [429]
