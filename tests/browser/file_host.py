"""A plain file host on loopback, with an exported site in a subfolder."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


class FileHost:
    def __init__(self, site):
        self.folder, self.asked, self.refused = site, [], "no file has this name"
        host = self

        class Files(SimpleHTTPRequestHandler):
            def do_GET(self):
                host.asked.append(self.path)
                if host.refused in self.path:
                    return self.send_error(503)
                return super().do_GET()

            def log_message(self, *_):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=site.parent))
        self.server.handle_error = lambda *_: None  # a browser may hang up
        self.url = f"http://127.0.0.1:{self.server.server_port}/{site.name}/"

    def __enter__(self):
        Thread(target=self.server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.server.shutdown()
        self.server.server_close()

    def lesson(self, name):
        return f"{self.url}{name}.html"

    def has_sent(self, part):
        return any(part in path for path in self.asked)
