"""Every sentence that the code asks to have translated is in the catalogues."""

import ast
import gettext
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STAFF_ONLY = {"dashboard", "admin.py", "filters.py", "migrations"}


def sentences_in(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in {"_", "gettext", "gettext_noop"}:
            yield from (argument.value for argument in node.args if isinstance(argument, ast.Constant))


@pytest.mark.parametrize("language", ["de", "fr", "es"])
def test_no_sentence_is_hidden_from_the_translators(language):
    """xgettext skips a call inside an f-string without a warning."""
    catalogue = gettext.translation("django", ROOT / "alaska_site/locale", [language])._catalog
    paths = [path for package in ("games", "stats") for path in (ROOT / package).rglob("*.py")]
    sentences = {each for path in paths if STAFF_ONLY.isdisjoint(path.parts) for each in sentences_in(path)}
    assert len(sentences) > 100
    assert {each for each in sentences if each not in catalogue and (each, 0) not in catalogue} == set()
