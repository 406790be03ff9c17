"""`quoth serve --http` as a child process, and a bare client for it."""

import http.client
import json
import os
import re
import subprocess
import threading
from contextlib import closing

from rig.command import QUOTH, eventually

HEADERS = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}


def fetch_call(url):
    params = {"name": "web_fetch", "arguments": {"url": url}}
    return json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})


class Replica:
    def __init__(self, **variables):
        command = [*QUOTH, "serve", "--http", "127.0.0.1:0"]
        self.process = subprocess.Popen(command, env=os.environ | variables, stderr=subprocess.PIPE)
        self._lines = []
        self._reader = threading.Thread(target=self._lines.extend, args=(self.process.stderr,), daemon=True)
        self._reader.start()
        self.url, port = eventually(lambda: re.search(r"(http://\S+:(\d+)/mcp)", self.log)).groups()
        self.port = int(port)

    @property
    def log(self):
        return b"".join(self._lines).decode()

    def ask(self, path, body=None, **headers):
        """The status and the text of the reply."""
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request("POST" if body else "GET", path, body, HEADERS | headers)
            reply = connection.getresponse()
            return reply.status, reply.read().decode()

    def fetch(self, url):
        return json.loads(self.ask("/mcp", fetch_call(url))[1])["result"]["content"][0]["text"]

    def close(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()
        self.process.stderr.close()
