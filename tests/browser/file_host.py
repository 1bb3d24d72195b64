"""A plain file host on loopback, with an exported site in a subfolder."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread


class FileHost:
    def __init__(self, site):
        self.folder, self.asked, self.refused = site, [], "no file has this name"
        self.headers = {}  # sent with every file
        self.login_for, self.logins = "", 0  # a part of a name, and how often it gets a login page
        self.hides_html = False  # NAME.html is redirected to NAME
        self.moved = {}  # old folder names that still answer, with the files of another
        host = self

        class Files(SimpleHTTPRequestHandler):
            def do_GET(self):
                host.asked.append(self.path)
                if host.refused in self.path:
                    return self.send_error(503)
                if host.logins and host.login_for in self.path:
                    host.logins -= 1
                    return self.answer(200, {"Cache-Control": "max-age=3600"}, b"<h1>Log in</h1>")
                if host.hides_html and self.path.endswith(".html"):
                    short = self.path.removesuffix(".html").removesuffix("index")
                    return self.answer(308, {"Location": short}, b"")
                if host.hides_html and Path(self.translate_path(self.path + ".html")).is_file():
                    self.path += ".html"
                for old, new in host.moved.items():
                    self.path = self.path.replace(f"/{old}/", f"/{new}/")
                return super().do_GET()

            def answer(self, status, headers, body):
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(body)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            def end_headers(self):
                for name, value in host.headers.items():
                    self.send_header(name, value)
                super().end_headers()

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
