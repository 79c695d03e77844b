"""Throwaway PostgreSQL and Redis servers. `python -m tests.services ARGS` runs pytest with the site on them."""

import glob
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from pathlib import Path

import psycopg


def find(program):
    """Debian keeps PostgreSQL's programs off the PATH."""
    return shutil.which(program) or max(glob.glob(f"/usr/lib/postgresql/*/bin/{program}"), default=None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "Waited in vain"
        time.sleep(0.05)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def new_database(url):
    """Makes one on the server at this address, and returns its own."""
    name = f"site_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    return f"{url.rpartition('/')[0]}/{name}"


class Service:
    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="alaska-service-")), free_port()
        self.prepare()
        self.start()
        return self

    def __exit__(self, *error):
        self.stop()
        shutil.rmtree(self.folder)

    def prepare(self):
        pass


class Postgres(Service):
    program = "pg_ctl"
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root

    def prepare(self):
        self.url = f"postgres://alaska@127.0.0.1:{self.port}/postgres"
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "--username=alaska --auth=trust --encoding=UTF8 --no-sync")

    def _control(self, *arguments, check=True):
        command = [find(self.program), "--silent", "--pgdata", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -h 127.0.0.1 -k {self.folder} -N 200"
        self._control("start", "--log", self.folder / "log", "-o", options)

    def stop(self):
        self._control("stop", "--mode", "immediate", check=False)


class Redis(Service):
    program = "redis-server"

    def start(self):
        self.url = f"redis://127.0.0.1:{self.port}"
        command = [self.program, "--port", str(self.port), "--bind", "127.0.0.1", "--save", ""]
        self.process = subprocess.Popen(command, cwd=self.folder, stdout=subprocess.DEVNULL)
        eventually(lambda: is_listening(self.port))

    def stop(self):
        self.process.kill()
        self.process.wait()


if __name__ == "__main__":
    with Postgres() as postgres, Redis() as redis:
        servers = {"TEST_DATABASE_URL": postgres.url, "TEST_REDIS_URL": redis.url}
        status = subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=os.environ | servers)
    sys.exit(status)
