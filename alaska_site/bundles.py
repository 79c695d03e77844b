"""Joins a page's modules into one file, so that a first visit needs one request for them and the project no Node.

It knows only the forms that our modules use: named or `* as` imports, and exported declarations.
"""

import posixpath
import re
from collections.abc import Callable, Collection
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import (?:\* as (\w+)|(\{[^}]*\})) from "(\.[^"]+)";', re.M)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|const) (\w+)", re.M)
_UNNEEDED = re.compile(r"/\*\*.*?\*/|^ *// [^\n]*|^ +", re.M | re.S)  # comments and indentation


def bundles(names: Collection[str], read: Callable[[str], str]) -> dict[str, str]:
    """One for each module that imports others, and that none imports."""
    sources = {name: _UNNEEDED.sub("", read(name)) for name in names}
    needs = {name: [_path(name, found[3]) for found in _IMPORT.finditer(sources[name])] for name in names}
    imported = {name for each in needs.values() for name in each}

    def graph(name: str) -> dict[str, list[str]]:
        return {name: needs[name]} | {key: value for each in needs[name] for key, value in graph(each).items()}

    def bundle(entry: str) -> str:
        order = TopologicalSorter(graph(entry)).static_order()
        return "const modules = {};\n" + "".join(_scoped(name, sources[name]) for name in order)

    return {name: bundle(name) for name in names if needs[name] and name not in imported}


def _path(importer: str, relative: str) -> str:
    return posixpath.normpath(posixpath.join(importer, "..", relative))


def _scoped(name: str, source: str) -> str:
    body = _IMPORT.sub(lambda found: f'const {found[1] or found[2]} = modules["{_path(name, found[3])}"];', source)
    exports, body = [found[2] for found in _EXPORT.finditer(body)], _EXPORT.sub(r"\1 \2", body)
    if unknown := re.search(r"^(import|export) .*", body, re.M):
        raise ValueError(f"{name}: cannot bundle {unknown[0]!r}")
    return f'{{{body}modules["{name}"] = {{{", ".join(exports)}}};}}\n'
