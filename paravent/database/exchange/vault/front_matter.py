"""The YAML above a note. It is kept as text and only ever parsed: no tag is obeyed, and no alias expanded."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import yaml

from paravent.rules.core.state.pages import GENRES, Genre
from paravent.rules.core.state.records import DEEPEST
from paravent.rules.core.words.text import fold

KIND, NAME, FOLDER = "kind", "paravent-name", "paravent-folder"
"""The last two are only written for a page whose path does not say them."""
LONGEST = 20_000
_BLOCK = re.compile(r"---[ \t]*\n((?:[^\n]*\n)*?)---[ \t]*(?:\n+|\Z)")
_OUR_LINE = re.compile(rf"^(?:{KIND}|{NAME}|{FOLDER}) *:.{{0,500}}$", re.MULTILINE | re.IGNORECASE)
_GENRES: dict[str, Genre] = {genre: genre for genre in GENRES} | {
    "decor": "place",
    "lieu": "place",
    "indice": "clue",
    "aide de jeu": "handout",
    "table aleatoire": "table",
    "random table": "table",
}


class _Value(NamedTuple):
    words: str
    """Empty for anything but a scalar."""
    start: int
    end: int
    """Of the key and its value."""


class Front(NamedTuple):
    text: str = ""
    """With its dashes, and the empty lines that follow."""
    values: Mapping[str, _Value] = {}
    is_sound: bool = True

    def get(self, key: str) -> str | None:
        return self.values[key].words if key in self.values else None

    @property
    def genre(self) -> Genre | None:
        return _GENRES.get(fold(self.get(KIND) or ""))

    def stating(self, key: str, words: str) -> "Front":
        """The other lines stay as they are."""
        style = None if key == KIND else '"'
        line = f"{key}: {yaml.safe_dump(words, allow_unicode=True, width=LONGEST, default_style=style).splitlines()[0]}"
        text = self.text or "---\n---\n"
        if old := self.values.get(key):
            return split(text[: old.start] + line + text[old.start + len(text[old.start : old.end].rstrip()) :])[0]
        end = text.rindex("\n---") + 1
        return split(f"{text[:end]}{line}\n{text[end:]}")[0]


class _Prose(Exception):
    """What lies between the dashes is not keys and values."""


def _entries(source: str, offset: int) -> Iterator[tuple[str, _Value]]:
    depth, key = 0, None
    for event in yaml.parse(source, yaml.SafeLoader):
        if not depth and isinstance(event, yaml.NodeEvent) and not isinstance(event, yaml.MappingStartEvent):
            raise _Prose
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > DEEPEST:
            raise yaml.YAMLError
        if depth != 1 or isinstance(event, yaml.CollectionStartEvent) or not (event.start_mark and event.end_mark):
            continue
        words = event.value if isinstance(event, yaml.ScalarEvent) else ""
        words = words.encode("utf-8", "replace").decode().replace("\0", "")  # YAML has escapes for anything.
        if key is None:
            key = words.lower(), offset + event.start_mark.index
        else:
            yield key[0], _Value(words, key[1], offset + event.end_mark.index)
            key = None


@lru_cache(maxsize=256)
def _read(text: str, start: int, end: int) -> Front:
    try:
        if len(text) <= LONGEST:
            return Front(text, dict(_entries(text[start:end], start)))
    except _Prose:
        return Front()
    except (yaml.YAMLError, ValueError, OverflowError):
        pass
    values: dict[str, _Value] = {}
    for line in _OUR_LINE.findall(text)[:3]:  # A stray colon elsewhere should not cost the page its kind.
        with suppress(yaml.YAMLError, ValueError, OverflowError, _Prose):
            values.update(_entries(line, text.index(f"\n{line}") + 1))
    return Front(text, values, is_sound=False)


def split(whole: str) -> tuple[Front, str]:
    """The front matter, and the rest. Words between two rules are not front matter."""
    found = _BLOCK.match(whole)
    front = _read(found[0], *found.span(1)) if found else Front()
    return front, whole[len(front.text) :]
