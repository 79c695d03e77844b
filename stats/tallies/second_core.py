"""Runs a generator in a second process. That one only reads, so if it is left behind it can spoil nothing."""

import gc
import multiprocessing
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import django
from django.db import connection
from django.utils.module_loading import import_string


@contextmanager
def running(generator: str, *arguments: Any) -> Iterator[Iterator[Any]]:
    """It is named by its dotted path, as it cannot be imported until Django is set up. It keeps one item ahead."""
    context = multiprocessing.get_context("spawn")  # a fork would share this process's connections and locks
    receiving, sending = context.Pipe(duplex=False)
    alike = connection.settings_dict["NAME"], gc.get_threshold()
    process = context.Process(target=_send, args=(sending, *alike, generator, arguments))
    with sending:
        process.start()
    try:
        yield _receive(receiving)
    finally:
        process.kill()
        process.join()
        receiving.close()


def _receive(pipe: Any) -> Iterator[Any]:
    try:
        yield from iter(pipe.recv, None)
    except (EOFError, OSError):
        raise ChildProcessError("The second process stopped before it had finished") from None


def _send(pipe: Any, database: str, collecting: tuple[int, ...], generator: str, arguments: tuple[Any, ...]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process ends this one
    django.setup()
    connection.settings_dict["NAME"] = database
    gc.set_threshold(*collecting)
    with suppress(BrokenPipeError):  # the first process was killed
        for item in import_string(generator)(*arguments):
            pipe.send(item)
        pipe.send(None)
