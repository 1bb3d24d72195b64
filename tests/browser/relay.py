"""A network between a browser and our server that can be cut, or can hold replies back."""

import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, port):
        self.port, self.sockets, self.up = port, [], True
        self.kernel_may_speak = threading.Event()
        self.kernel_may_speak.set()
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self.listener.accept()
                if not self.up:
                    browser.close()
                    continue
                server = socket.create_connection(("127.0.0.1", self.port))
                self.sockets += [browser, server]
                for ends in ((browser, server), (server, browser)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink):
        is_websocket = False
        with suppress(OSError):
            while data := source.recv(65536):
                if is_websocket:
                    self.kernel_may_speak.wait()
                is_websocket = is_websocket or data.startswith(b"HTTP/1.1 101")
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def cut(self):
        """Whatever is being held back is lost."""
        self.up = False
        for each in self.sockets:
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)
        self.kernel_may_speak.set()

    def close(self):
        self.cut()
        for each in (self.listener, *self.sockets):
            each.close()
