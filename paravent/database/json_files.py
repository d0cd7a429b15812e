"""Reading a file as people really save it, and saying what it is when it is something else."""

import codecs
import json
import re
from contextlib import suppress
from math import isfinite
from pathlib import Path
from typing import Any

from paravent.database.files import file_error, is_open
from paravent.database.limits import DEEPEST, LONGEST_TEXT, MEGABYTE, MOST_BYTES, MOST_DIGITS
from paravent.rules.core.records import BadValue, dumps
from paravent.rules.core.text import Text, fold

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OFFICE = Text("archives and office documents are not read; save a spreadsheet as CSV")
_SIGNATURES = (
    (b"%PDF-", Text("this is a PDF, not a JSON file")),
    (b"PK\x03\x04", _OFFICE),
    (b"\x1f\x8b", _OFFICE),
    (b"\xd0\xcf\x11\xe0", _OFFICE),
    (b"{\\rtf", _OFFICE),
    (b"\x89PNG", Text("this is a picture")),
    (b"\xff\xd8\xff", Text("this is a picture")),
    (b"GIF8", Text("this is a picture")),
    (b"SQLite format 3\0", Text("this is a database, not a JSON file")),
)
_CONTROL = re.compile("[\0-\x08\x0e-\x1a]")
_FENCE = re.compile(r"\s*```\w*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_LIKELY = re.compile("[àâçéèêëîïôùûüœÉÀ«»]")
_UNLIKELY = re.compile(r"[a-z][À-ÞŠŽŒŸ]|[A-Za-z][‚ƒ„†‡ˆ‰‹•˜›¨¯¸]|[‚ƒ„†‡ˆ‰Ž][a-z]|[\u2500-\u259f]")
MOST_VALUES = 3_000_000
"""In one file. Parsed, each takes many times the bytes that it is written in."""
TOO_LONG = Text("this text is longer than {most} letters", most=LONGEST_TEXT)
GIVEN_TWICE = Text("this key is given twice")
_TOO_DEEP = Text("it is nested too deeply")


def read_bytes(path: Path) -> bytes:
    """In a single pass, so that a pipe reads as well as a file."""
    if is_open(path):
        raise file_error(path, Text("this is the open campaign"))
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise file_error(path, error) from None
    if len(data) > MOST_BYTES:
        raise file_error(path, Text("the file is larger than {size} MB", size=MOST_BYTES // MEGABYTE))
    if not data:
        raise file_error(path, Text("the file is empty"))
    return data


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a mark, or else one of the Western code pages."""
    for signature, cause in _SIGNATURES:
        if data.startswith(signature):
            raise BadValue(cause)
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or json.detect_encoding(data)
    try:
        # Not final: a file cut in the middle of a letter is reported as truncated, further on.
        text = codecs.getincrementaldecoder(encoding)().decode(data)
    except UnicodeError:
        text = _as_code_page(data) if encoding == "utf-8" else "\0"
    text = text.lstrip("\ufeff").rstrip("\0\x1a")
    if _CONTROL.search(text) or (not text and len(data) > 8):
        raise BadValue(Text("this is not a text file, or its encoding is damaged"))
    if not text.strip():
        raise BadValue(Text("the file is empty"))
    return text


def _as_code_page(data: bytes) -> str:
    """Spreadsheets also offer “CSV (Macintosh)” and “CSV (MS-DOS)”. Windows wins unless it reads as nonsense."""
    readings = []
    for encoding in ("cp1252", "mac_roman", "cp850"):
        with suppress(UnicodeError):
            readings.append(data.decode(encoding))

    def likelihood(text: str) -> int:
        return len(_LIKELY.findall(text, 0, 100_000)) - 2 * len(_UNLIKELY.findall(text, 0, 100_000))

    best = max(readings, key=likelihood)
    return readings[0] if len(readings) == 3 and not _UNLIKELY.search(readings[0], 0, 100_000) else best


def unfenced(text: str) -> str:
    """As it was before it went through a chat or a forum. Line numbers stay as they are."""
    fence = _FENCE.match(text)
    return "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def looks_like_json(text: str) -> bool:
    """A forum's `[b]` tag also starts with a bracket."""
    return re.match(r"\s*(?:[{/]|\[(?![A-Za-z]))", text) is not None


def parse(text: str) -> Any:
    """Strict about what would silently lose data: a key given twice, NaN, half a character."""
    text = unfenced(text)
    if not looks_like_json(text):
        raise BadValue(Text("this is not JSON"))
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise BadValue(Text("it holds more than {most} values", most=MOST_VALUES))
    try:
        raw = json.loads(text, object_pairs_hook=_Pairs, parse_int=_integer, strict=False)
    except json.JSONDecodeError as error:
        raise BadValue(_syntax_error(error)) from None
    except RecursionError:
        raise BadValue(_TOO_DEEP) from None
    return _checked(raw, 0)


def read_json(path: Path) -> Any:
    try:
        return parse(decode(read_bytes(path)))
    except BadValue as error:
        raise file_error(path, error.reason) from None


def encode(value: Any) -> bytes:
    return (json.dumps(json.loads(dumps(value)), ensure_ascii=False, indent=2) + "\n").encode("utf-8", "replace")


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
    if depth > DEEPEST:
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
