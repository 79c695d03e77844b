"""A network of the test's own between a browser and the server, which can be cut, made to hang, or lose answers."""

import socket
import threading
from contextlib import suppress


class Proxy:
    def __init__(self, site):
        self.site, self.listener = site, socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.listener.getsockname()[1]}"
        self.connections = []
        self.rewrite = None  # a text in the answers, and another of its length
        self.refusing = self.losing_requests = self.losing_answers = False

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *error):
        self.cut()
        self.listener.close()

    def cut(self):
        self.refusing = True
        self._drop()

    def hang(self):
        self.losing_requests = self.losing_answers = True

    def lose_answers(self):
        self.losing_answers = True

    def mend(self):
        self._drop()
        self.refusing = self.losing_requests = self.losing_answers = False

    def _drop(self):
        while self.connections:
            with suppress(OSError):
                self.connections.pop().shutdown(socket.SHUT_RDWR)

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._carry, args=[self.listener.accept()[0]], daemon=True).start()

    def _carry(self, client):
        with client, suppress(OSError):
            if not self.refusing:
                with socket.create_connection(("127.0.0.1", self.site.port)) as server:
                    self.connections += [client, server]
                    threading.Thread(target=self._pump, args=[server, client, False], daemon=True).start()
                    self._pump(client, server, True)

    def _pump(self, source, destination, is_request):
        with suppress(OSError):
            destination.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(65536):
                if self.rewrite:
                    data = (
                        data.replace(b"Accept-Encoding", b"Accept-Nothing")
                        if is_request
                        else data.replace(*self.rewrite)
                    )
                if not (self.losing_requests if is_request else self.losing_answers):
                    destination.sendall(data)
        with suppress(OSError):
            destination.shutdown(socket.SHUT_RDWR)
