"""A random school term with the real scripts, boards and class, held against a plain model."""

import asyncio
import copy
import csv
import io
import random
import shutil
import threading
from collections import defaultdict
from concurrent.futures import Future

import pytest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler, StaticFileHandler

import term_model as model
from cardlib.boards.board import Board
from cardlib.boards.host import Host, hosting
from cardlib.boards.render.assets import WEB
from cardlib.lessons import SchafkopfLesson
from cardlib.publish.served.school.group import Group
from cardlib.publish.served.school.guards import Limit
from cardlib.publish.served.school.routes import class_routes, class_settings
from cardlib.publish.served.school.store import Store
from cardlib.teaching.classroom import hand_in, results
from cardlib.teaching.classroom.assignment import read_assignment
from cardlib.teaching.classroom.homework import Homework
from cardlib.teaching.tutor import progress as progress_module
from cardlib.teaching.tutor.course import NOTEBOOKS, chapters
from cardlib.text import Voice
from driving import PlainDriver, wrong_answers

LESSON, NAMES, STEPS = "02-trump-ranking", ("Anna", "Ben", "Cem"), 150
TRICKS = ("GA GX H7 GK", "EA EX E7 EK", "SA SO S7 SK", "HA HU H7 EU", "G7 G8 GK G9")
COURSE = chapters(NOTEBOOKS / "en")
TASK = read_assignment("lessons-2", COURSE)
OPEN = """async (inClass) => {
  if (inClass) {
    const { keeper } = await import("/class/keeping.js");
    const { ask } = await import("/class/server.js");
    const me = await ask("sync");
    window.kept = keeper(me);
    window.cardlibPupil = me.owner;
  }
  window.told = [];
  const { connectStore } = await import("/kit/store.js");
  window.store = connectStore("page", (message) => told.push(message));
  store.stop();
}"""
EXCHANGE = """(replies) => {
  for (const reply of replies) {
    if (reply.store) store.write(reply.store, reply.learner);
    if (reply.report) kept.add(reply.report.answer);
  }
  store.sync();
  return told.splice(0);
}"""


class Blank(RequestHandler):
    def get(self):
        self.write("<!doctype html>")


class School:
    """The class's routes on a server in a thread, which alone may use the class's file."""

    def __init__(self, folder):
        self.folder, self.loop = folder, asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()
        self.do(self._serve)

    def _serve(self):
        kit = ("/kit/(.*)", StaticFileHandler, {"path": str(WEB)})
        routes = [*class_routes("/"), kit, ("/blank", Blank)]
        self.app = Application(routes, base_url="/", **class_settings("en", ""))
        self.app.settings["limits"]["messages"] = Limit(10_000, 1)  # a term takes seconds here
        self.server, sockets = HTTPServer(self.app), bind_sockets(0, "127.0.0.1")
        self.server.add_sockets(sockets)
        self.url = f"http://127.0.0.1:{sockets[0].getsockname()[1]}"
        self.start()

    def do(self, work):
        done = Future()

        def run():
            try:
                done.set_result(work())
            except Exception as error:
                done.set_exception(error)

        self.loop.call_soon_threadsafe(run)
        return done.result()

    def start(self):
        self.group = self.app.settings["group"] = Group(Store(self.folder), NOTEBOOKS)

    def restart(self, copy_from="class.sqlite", copy_to="unused"):
        self.group.store.db.close()
        shutil.copy(self.folder / copy_from, self.folder / copy_to)
        self.start()

    def join(self, name):
        with self.group.store.db:
            return self.group.store.add(name)

    def close(self):
        self.do(lambda: (self.server.stop(), self.group.store.db.close()))
        self.do(lambda: asyncio.ensure_future(self.server.close_all_connections()))


class Device:
    """A browser with the lesson open. Its boards' Python is this process."""

    def __init__(self, browser, school, in_class):
        self.school, self.in_class, self.pupil = school, in_class, None
        self.page = browser.new_context().new_page()
        self.replies = []

    def open(self, pupil):
        self.pupil, url = pupil, self.school.url
        cookie = {"name": f"cardlib-pupil-{self.school.group.id}", "value": pupil.secret}
        self.page.context.add_cookies([cookie | {"url": url}])
        self.page.goto(f"{url}/blank")
        self.page.evaluate(OPEN, self.in_class)
        with hosting(Host(in_class=self.in_class)):
            lesson = SchafkopfLesson(LESSON)
            self.exercises = [self._driven(lesson.winner(trick)) for trick in TRICKS]
            self.map = self._driven(lesson.course_map())
        self.homework = self._driven(Board(self.map.board.session, Homework(COURSE)))
        self.settle()
        if not self.in_class:
            self.page.evaluate("(learner) => store.become(learner)", f"{pupil.id:08}")
            self.settle()

    def _driven(self, board):
        driver = PlainDriver(board)
        driver.send = lambda content: self.replies.extend(m for _, m in board.receive(content))
        return driver

    def settle(self):
        while True:
            wanted = ("store", "learner", "report")
            replies = [{key: each[key] for key in wanted if key in each} for each in self.replies]
            self.replies.clear()
            if not (told := self.page.evaluate(EXCHANGE, replies)):
                return
            for message in told:
                self.map.send(message)

    def sync(self, lost=None):
        def lose(route):
            if lost == "reply":
                route.fetch()
            route.abort()

        if lost:
            self.page.route("**/class/sync*", lose, times=1)
        for _ in range(1 if lost else 2):  # after a restart, the first only tells of that
            reply = self.page.evaluate("kept.sync({})")
            assert reply.get("refused") == (None if lost else {})
        self.settle()

    def stars(self):
        keys = (f"stars/{board.activity.key}" for board in self.exercises)
        found = {number: self.map.progress.get(key) for number, key in enumerate(keys)}
        return {number: stars for number, stars in found.items() if stars is not None}


class Term:
    """Does each thing twice: with the product, and in the model."""

    def __init__(self, browser, school, rng):
        self.school, self.rng, self.now = school, rng, 1000
        self.pupils = [school.do(lambda name=name: school.join(name)) for name in NAMES]
        self.tablets = [Device(browser, school, True) for _ in range(2)]
        self.home = Device(browser, school, False)
        self.known = defaultdict(set)  # by device and pupil
        self.server = {"known": defaultdict(set), "credited": defaultdict(set)}
        self.first_tries = defaultdict(dict)
        self.files, self.saved, self.erased, self.unaware = [], defaultdict(list), set(), set()
        for pupil in self.pupils:
            self.open(self.home, pupil)
            self.hand_in(self.home, sign=True)
            self.drop(*self.files[-1])
        self.back_up()
        for tablet in self.tablets:
            self.open(tablet, rng.choice(self.pupils))

    def open(self, device, pupil):
        device.open(pupil)
        self.sync(device)

    def reload(self, device):
        self.open(device, device.pupil)

    def change_pupil(self, device):
        self.open(device, self.rng.choice(self.pupils))

    def sync(self, device, lost=None):
        if not device.in_class:
            return
        device.sync(lost)
        own, theirs = self.known[device, device.pupil], self.server["known"][device.pupil]
        if lost != "request":
            theirs |= own
            self.server["credited"][device.pupil] |= model.alive(theirs)
        if not lost:
            self.unaware.discard(device)
            is_news = model.erased_at(theirs) > model.erased_at(own)
            own |= theirs
            if is_news:  # the model knows nothing of what an open board still holds
                self.reload(device)

    def lose_message(self, device):
        self.sync(device, "request" if device in self.unaware else self.rng.choice(LOSSES))

    def work(self, device):
        number, deed = self.rng.randrange(len(TRICKS)), self.rng.choice(DEEDS)
        board, known = device.exercises[number], self.known[device, device.pupil]
        if board.activity.solved:
            return self.reload(device)
        if board.activity.chosen:
            board.click("retry")
        if deed == "another":
            board.click("another").answer(board.activity.question.solutions()[0])
            step, first, position = model.Step(self.now, number, stars=3), True, self.now
        else:
            (step, first), position = model.after(known, self.now, number, deed), number
            right = board.activity.question.solutions()
            answers = wrong_answers(board.activity) if deed == "wrong" else right
            board.click("hint") if deed == "hint" else board.answer(answers[0])
        known |= {step} - {None}
        if first is not None:
            self.first_tries[device.pupil].setdefault(position, first)
        device.settle()
        return self.reload(device) if deed == "another" else None

    def export(self, device):
        known = model.alive(self.known[device, device.pupil])
        self.saved[device.pupil].append((device.map.progress.exported().encode(), known))

    def load_file(self, device):
        if files := self.saved[device.pupil]:
            data, steps = self.rng.choice(files)
            device.map.upload("import", data)
            device.settle()
            key = (device, device.pupil)
            self.known[key] = model.imported(self.known[key], steps)

    def erase(self, device):
        if device.in_class and device.pupil not in self.erased:
            self.erased.add(device.pupil)
            device.map.click("erase").click("erase_all")
            device.settle()
            self.known[device, device.pupil].add(model.Erasure(self.now))

    def hand_in(self, _, sign=False):
        home = self.home
        if sign:
            home.homework.click("address", f"http://site/?task={TASK}")
            home.homework.click("sign", home.pupil.name)
            home.settle()
        text = hand_in.write(TASK, home.map.progress, COURSE).text
        self.files.append((home.pupil, text.encode(), model.alive(self.known[home, home.pupil])))

    def drop(self, pupil, data, steps):
        self.school.do(lambda: self.school.group.take_file(data))
        self.server["credited"][pupil] |= steps

    def drop_any(self, _):
        self.drop(*self.rng.choice(self.files))

    def restart(self, _, *copied):
        self.school.do(lambda: self.school.restart(*copied))
        self.unaware = set(self.tablets)

    def back_up(self, _=None):
        self.restart(_, "class.sqlite", "backup")
        self.backup = copy.deepcopy(self.server)

    def restore(self, _):
        self.restart(_, "backup", "class.sqlite")
        self.server = copy.deepcopy(self.backup)

    def step(self):
        self.now += 1000
        device = self.rng.choice([*self.tablets, self.home])
        (doing,) = self.rng.choices(list(DOINGS), DOINGS.values())
        getattr(self, doing)(device)
        assert device.stars() == model.stars(self.known[device, device.pupil]), doing
        rows = self.school.do(lambda: self.school.group.rows())
        credited = [model.stars(self.server["credited"][pupil]) for pupil in self.pupils]
        assert [row.results[TASK].score for row in rows] == [sum(s.values()) for s in credited]

    def end(self):
        """Every pupil sits at every device once more, and the teacher gets all the files."""
        for pupil in self.pupils:
            for device in (*self.tablets, self.home):
                self.open(device, pupil)
            self.hand_in(self.home)
        for file in self.rng.sample(self.files, len(self.files)):
            self.drop(*file)


DEEDS, LOSSES = (
    ("wrong", "wrong", "hint", "hint", "right", "right", "another"),
    ("request", "reply"),
)
DOINGS = {
    **{"work": 20, "sync": 8, "lose_message": 4, "reload": 3, "change_pupil": 5, "erase": 1},
    **{"export": 2, "load_file": 2, "hand_in": 2, "drop_any": 2},
    **{"restart": 1, "back_up": 1, "restore": 1},
}


@pytest.mark.parametrize("seed", range(4))
def test_stars_grid_and_spreadsheet_agree_with_the_model(browser, tmp_path, monkeypatch, seed):
    school, term = School(tmp_path), None
    monkeypatch.setattr(progress_module, "clock", lambda: term.now if term else 1)
    term = Term(browser, school, random.Random(seed))
    for _ in range(STEPS):
        term.step()
    term.end()
    rows = school.do(lambda: school.group.rows())
    school.close()
    for device in (*term.tablets, term.home):
        device.page.context.close()

    _, *lines = csv.reader(io.StringIO(results.spreadsheet(rows, Voice("en")).decode("utf-8-sig")))
    for pupil, row, line in zip(term.pupils, rows, lines, strict=True):
        tries = list(term.first_tries[pupil].values())
        stars = model.stars(term.server["credited"][pupil])
        assert row.skills.get("trumps", (0, 0)) == (sum(tries), len(tries))
        expected = [pupil.name, sum(tries), len(tries), sum(stars.values()), 36, len(stars)]
        assert line[:6] == list(map(str, expected))
