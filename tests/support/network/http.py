import contextlib
import http.server
import json
import threading
import urllib.error
import urllib.request


def request(address, route, body=None, **headers):
    """The status and the JSON of the reply. With a body it is a POST."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(
            urllib.request.Request(f"http://{address}{route}", body, headers), timeout=20
        ) as reply:
            return reply.status, json.load(reply)
    except urllib.error.HTTPError as error:
        return error.code, json.load(error)


@contextlib.contextmanager
def delayed(address, offers):
    """Yields the address of a way to that host on which no offer gets back until that many are made."""
    all_made = threading.Barrier(offers, timeout=6)

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            status, reply = request(
                address, self.path, self.rfile.read(int(self.headers["Content-Length"] or 0)) or None
            )
            if self.path == "/offer":
                with contextlib.suppress(threading.BrokenBarrierError):
                    all_made.wait()
            self.send_response(status)
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

        def do_POST(self):
            self.do_GET()

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()
