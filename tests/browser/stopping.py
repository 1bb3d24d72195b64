"""Keeps a server busy with requests while it is stopped."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException

from pages import eventually
from school import Client


def stop_while_reading(server, path, headers=None):
    """Gives the server's exit code."""
    statuses = []

    def keep_asking():
        with suppress(OSError, HTTPException):
            while True:
                statuses.append(Client(server.url).ask(path, headers=headers)[0])

    with ThreadPoolExecutor() as readers:
        for _ in range(4):
            readers.submit(keep_asking)
        try:
            eventually(lambda: statuses.count(200) >= 8)
        finally:
            server.process.terminate()
    return server.process.wait(60)
