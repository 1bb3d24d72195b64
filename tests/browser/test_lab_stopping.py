"""`cardlib lab` ends when it is told to, whatever it is doing."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from pages import eventually
from school import Client
from servers import Server


def test_it_stops_in_the_middle_of_reading_files(tmp_path):
    statuses = []

    def keep_asking(url):
        with suppress(OSError, HTTPException):
            while True:
                statuses.append(Client(url).ask("api/contents/en?token=test")[0])

    with ThreadPoolExecutor() as readers, Server(["lab", "--folder", "."], tmp_path) as server:
        for _ in range(4):
            readers.submit(keep_asking, server.url)
        eventually(lambda: statuses.count(200) >= 8)
    assert server.process.returncode == 0
