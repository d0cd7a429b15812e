"""Every sentence in the source has one translation, and every translation has a sentence."""

import ast
import json
import re
from collections import defaultdict
from functools import cache

import pytest

from paravent.resources import FOLDER, LANGUAGES, language
from paravent.rules.core.text import PLACEHOLDER, Text

pytestmark = pytest.mark.parametrize("code", [code for code in LANGUAGES if code != "en"])


@cache
def templates():
    """Each literal template, with a file that uses it."""
    found = {}
    for path in sorted(FOLDER.parent.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            is_text = isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Text" and node.args
            if is_text and isinstance(node.args[0], ast.Constant):
                found.setdefault(node.args[0].value, path.relative_to(FOLDER.parent).as_posix())
    return found


def entries(code):
    for path in sorted((FOLDER / "translations" / code).glob("*.json")):
        for template, translation in json.loads(path.read_bytes()).items():
            yield path.name, template, translation


def has_words(template):
    """A plural's two forms are words too."""
    outside = PLACEHOLDER.sub(lambda found: found[2] if "|" in (found[2] or "") else "", template)
    return re.search(r"[^\W\d]", outside.partition("##")[0]) is not None


def names(template):
    return {found[1] for found in PLACEHOLDER.finditer(template)}


def test_every_sentence_is_translated(code):
    known = language(code).catalogue
    assert [(file, text) for text, file in templates().items() if has_words(text) and not known.get(text)] == []


def test_translations_keep_their_placeholders(code):
    assert [entry for entry in entries(code) if names(entry[1]) != names(entry[2])] == []


def test_no_translation_is_unused(code):
    assert [(file, template) for file, template, _ in entries(code) if template not in templates()] == []


def test_no_sentence_has_two_translations(code):
    versions = defaultdict(dict)
    for file, template, translation in entries(code):
        versions[template][file] = translation
    assert {template: found for template, found in versions.items() if len(set(found.values())) > 1} == {}


def test_no_brace_or_homonym_mark_reaches_the_user(code):
    said = [language(code).say(Text(text, **dict.fromkeys(names(text), 2))) for _, text, _ in entries(code)]
    assert [words for words in said if re.search(r"[{}]|##", words)] == []
