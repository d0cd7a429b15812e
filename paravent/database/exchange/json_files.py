"""Reading a file as people really save it, and saying what it is when it is something else."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from paravent.database.file.files import file_error
from paravent.database.file.identity import is_open
from paravent.database.file.limits import LARGEST_FILE, LONGEST_TEXT, MEGABYTE, MOST_DIGITS, MOST_STEP_VALUES
from paravent.rules.core.state.records import DEEPEST, GIVEN_TWICE, BadValue, dumps
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, fold

ENCODINGS = {"utf_8": "UTF-8", "cp1252": "Windows-1252", "mac_roman": "Mac Roman", "cp850": "MS-DOS (CP850)"}
"""Those that spreadsheets save in, with UTF-16 and UTF-32."""
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_OFFICE = Text("archives and office documents are not read, except rosters in .xlsx, .xls or .ods")
_SIGNATURES = (
    (b"%PDF-", Text("this is a PDF, not a JSON file")),
    (ZIP, _OFFICE),
    (b"\x1f\x8b", _OFFICE),
    (OLE, _OFFICE),
    (b"{\\rtf", _OFFICE),
    (b"\x89PNG", Text("this is a picture")),
    (b"\xff\xd8\xff", Text("this is a picture")),
    (b"GIF8", Text("this is a picture")),
    (b"SQLite format 3\0", Text("this is a database, not a JSON file")),
)
_BINARY = re.compile("[^\r\n]{0,200}[\x01-\x08\x0e-\x1a]")
"""Further down, such a sign may be in somebody's notes."""
_FENCE = re.compile(r"\s*```\w*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_WRAPPING = 12
"""Levels that a script and a record put around a field, which may itself be `DEEPEST` deep."""
_UNCLEAR = Text(
    "its encoding is damaged, or it is not a text file; try UTF-8 or another, in the preview or with --encoding"
)
_TAKEN = Text(
    "not Unicode, so read as {encoding}; if accents are wrong, choose another in the preview or with --encoding"
)
_TOO_LARGE = Text("the file is larger than {size} MB", size=LARGEST_FILE // MEGABYTE)
TOO_LONG = Text("this text is longer than {most} letters", most=LONGEST_TEXT)
_TOO_DEEP = Text("it is nested too deeply")


class UnsureEncoding(Refused):
    """A file that is not Unicode, and might be read in another encoding."""

    def __init__(self, path: Path, cause: Text) -> None:
        super().__init__(file_error(path, cause).reason)
        self.path = path


class Decoded(NamedTuple):
    text: str
    encoding: str
    """Empty for sound Unicode, which needs no second look."""
    remarks: list[Text]


def read_bytes(path: Path) -> bytes:
    """In a single pass, so that a pipe reads as well as a file."""
    if is_open(path):
        raise file_error(path, Text("this is the open campaign"))
    pieces: list[bytes] = []
    try:
        with path.open("rb") as file:
            size = path.stat().st_size
            while size <= LARGEST_FILE and (piece := file.read(MEGABYTE)):
                pieces.append(piece)
                size = max(size, (len(pieces) - 1) * MEGABYTE + len(piece))
    except OSError as error:
        raise file_error(path, error) from None
    if size > LARGEST_FILE or not pieces:
        raise file_error(path, _TOO_LARGE if size else Text("the file is empty"))
    return b"".join(pieces)


def decode(path: Path, data: bytes, asked: str = "") -> Decoded:
    """In the encoding asked for, or else the likeliest."""
    for signature, cause in _SIGNATURES:
        if data.startswith(signature):
            raise file_error(path, cause)
    if not (encoding := asked or _likeliest(data)):
        raise UnsureEncoding(path, _UNCLEAR)
    text, name = data.decode(encoding, "replace").lstrip("\ufeff").rstrip("\0\x1a"), ENCODINGS.get(encoding, encoding)
    if "\0" in text or _BINARY.match(text) or (not text and len(data) > 8):
        raise file_error(path, Text("this is not a text file, or its encoding is damaged"))
    if not text.strip():
        raise file_error(path, Text("the file is empty"))
    if asked and (at := text.find("\ufffd")) >= 0:
        lost = Text("some bytes are not {encoding}, first at line {line}: each became “{sign}”", sign="\ufffd")
        return Decoded(text, encoding, [lost.using(encoding=name, line=len(text[: at + 1].splitlines()))])
    if asked or encoding.startswith("utf"):
        return Decoded(text, asked, [])
    return Decoded(text, encoding, [_TAKEN.using(encoding=name)])


def _likeliest(data: bytes) -> str:
    with suppress(UnicodeError):  # What Paravent writes is not left to a guess, which takes odd signs for a code page.
        if "\0" not in data.decode():
            return "utf_8"
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=[*ENCODINGS, *_WIDE], language_threshold=1.0).best()
    return best.encoding if best else ""


def unfenced(text: str) -> str:
    """As it was before it went through a chat or a forum. Line numbers stay as they are."""
    fence = _FENCE.match(text)
    return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def looks_like_json(text: str) -> bool:
    """A forum's `[b]` tag, a note's `[[link]]` and Homebrewery's `{{block` also start with a bracket."""
    return re.match(r"\s*(?:/|\{(?![{|])|\[(?!\[?[A-Za-z]))", text) is not None


def parse(text: str) -> Any:
    """Strict about what would silently lose data: a key given twice, NaN, half a character."""
    text = unfenced(text)
    if not looks_like_json(text):
        raise BadValue(Text("this is not JSON"))
    check_values(text)
    try:
        raw = json.loads(text, object_pairs_hook=_Pairs, parse_int=_integer, strict=False)
    except json.JSONDecodeError as error:
        raise BadValue(_syntax_error(error)) from None
    except RecursionError:
        raise BadValue(_TOO_DEEP) from None
    return _checked(raw, 0)


def check_values(text: str) -> None:
    """Parsed, each takes many times the bytes that it is written in."""
    _check_values(_values_in(text))


def _values_in(text: str) -> int:
    return sum(map(text.count, ",[{"))


def _check_values(count: int) -> None:
    if count > MOST_STEP_VALUES:
        raise BadValue(Text("it holds more than {most} values", most=MOST_STEP_VALUES))


def read_json(path: Path, encoding: str = "", remarks: list[Text] | None = None) -> Any:
    text, _, said = decode(path, read_bytes(path), encoding)
    if remarks is not None:
        remarks += said
    try:
        return parse(text)
    except BadValue as error:
        raise file_error(path, error.reason) from None


def encode(value: Any) -> bytes:
    """Refuses what could not be read again."""
    data = (text := _indented(value) + "\n").encode("utf-8", "replace")
    with writing_what_reads():
        check_size(len(data))
        check_values(text)
    return data


def encode_list(items: Iterable[Any]) -> Iterator[bytes]:
    """As `encode`, an item at a time. Raises `BadValue`."""
    before, values = "[", 0
    for item in items:
        text = before + f"\n{_indented(item)}".replace("\n", "\n  ")
        before, values = ",", values + _values_in(text)
        _check_values(values)
        yield text.encode("utf-8", "replace")
    yield b"\n]\n" if values else b"[]\n"


def _indented(value: Any) -> str:
    return json.dumps(json.loads(dumps(value)), ensure_ascii=False, indent=2)


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise BadValue(_TOO_LARGE)


@contextmanager
def writing_what_reads() -> Iterator[None]:
    """Around the reader's own checks of a file that is being written."""
    try:
        yield
    except BadValue as error:
        problem = Text("Nothing is written, as Paravent could not read it back: {cause}. Write less at once.")
        raise Refused(problem.using(cause=error.reason)) from None


class _Pairs(list[tuple[str, Any]]):
    """An object's fields as they came, so that a duplicate can be reported with its place."""


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= MOST_DIGITS else float("inf")


def _checked(raw: Any, depth: int, key: str = "") -> Any:
    if isinstance(raw, str):
        if len(raw) > LONGEST_TEXT and fold(key) != "portrait":  # A picture has limits of its own.
            raise BadValue(TOO_LONG)
        if not raw.isascii() and _SURROGATE.search(raw):
            raise BadValue(Text("this text holds half of a Unicode character"))
        return raw
    if isinstance(raw, float) and not isfinite(raw):
        raise BadValue(Text("this is not a finite number"))
    if not isinstance(raw, list):
        return raw
    if depth > DEEPEST + _WRAPPING:
        raise BadValue(_TOO_DEEP)
    found: dict[Any, Any] = {}
    for step, item in raw if isinstance(raw, _Pairs) else enumerate(raw):
        if isinstance(step, str):
            _checked(step, depth)
        try:
            if step in found:
                raise BadValue(GIVEN_TWICE)
            found[step] = _checked(item, depth + 1, str(step))
        except BadValue as error:
            raise (error if error.cause == _TOO_DEEP else _placed(error, step, item)) from None
    return found if isinstance(raw, _Pairs) else list(found.values())


def _placed(error: BadValue, step: str | int, item: Any) -> BadValue:
    """An item of a list is easier to find by its name than by its rank."""
    name = dict(item).get("name") if isinstance(step, int) and isinstance(item, _Pairs) else None
    if isinstance(step, int) and isinstance(name, str) and name.isprintable():
        return error.under(f"[{step + 1}] ({name[:60]})")
    return error.under(step)


def _syntax_error(error: json.JSONDecodeError) -> Text:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if error.msg == "Extra data":
        cause = Text("text follows the end of the JSON; put several objects in a list")
    elif error.msg.startswith("Unterminated") or not rest or re.fullmatch(r"[\w.\\-]+", rest):
        return Text("the file is truncated: its JSON stops at line {line}", line=error.doc.rstrip().count("\n") + 1)
    elif "trailing comma" in error.msg or (before.endswith(",") and rest[0] in "]}"):
        cause = Text("remove the comma after the last item")
    elif rest[0] in "/#":
        cause = Text("JSON has no comments")
    elif rest[0] in "'“”‘’«":
        cause = Text("use straight double quotes")
    else:
        cause = Text("unexpected “{words}”", words=rest.splitlines()[0][:20])
    return Text(
        "invalid JSON at line {line}, column {column}: {cause}", line=error.lineno, column=error.colno, cause=cause
    )
