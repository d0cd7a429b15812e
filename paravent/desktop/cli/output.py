"""Writing to a terminal or a pipe, whatever its encoding."""

import codecs
import errno
import io
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TextIO

from paravent.desktop.i18n import current_language
from paravent.rules.core.words.text import Argument, Text

# Names and notes come from other people's files: they must not be able to drive the terminal.
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_PLAIN = dict(zip("−’“”\u00a0\u202f–·×", '-\'""  --x', strict=True)) | {"…": "...", "→": "->", "↺": "r"}


def say(label: Argument) -> str:
    """Without the marks of direction that the window adds."""
    return current_language().say(label)


def _has_no_encoding(stream: io.TextIOWrapper) -> bool:
    """ASCII only means that no locale was set, as under cron. For a file or a pipe, Windows takes a code page."""
    is_chosen = stream.isatty() or bool(os.environ.get("PYTHONIOENCODING"))
    return not is_chosen or codecs.lookup(stream.encoding).name == "ascii"


@contextmanager
def _to_a_pipe() -> Iterator[None]:
    """Windows calls a closed pipe an invalid argument."""
    try:
        yield
    except OSError as error:
        raise BrokenPipeError if error.errno == errno.EINVAL else error from None


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:  # A windowed build has no console.
        return
    if isinstance(stream, io.TextIOWrapper) and _has_no_encoding(stream):
        stream.reconfigure(encoding="utf-8")
    encoding = stream.encoding or "utf-8"
    text = _CONTROL.sub("", text)
    for sign, plain in _PLAIN.items():
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, plain)
    with _to_a_pipe():
        stream.write(text.encode(encoding, "replace").decode(encoding))
        stream.flush()


def write_lines(lines: Iterable[str]) -> None:
    _write(sys.stdout, "".join(f"{line.rstrip()}\n" for line in lines))


def write_json(value: Any) -> None:
    text = json.dumps(value, ensure_ascii=False, indent=2) + "\n"
    if buffer := getattr(sys.stdout, "buffer", None):
        with _to_a_pipe():
            buffer.write(text.encode("utf-8", "replace"))
            buffer.flush()
    else:
        _write(sys.stdout, text)


def complain(problem: Text) -> None:
    _write(sys.stderr, f"paravent: {' '.join(say(problem).splitlines())}\n")


def warn(warnings: Iterable[Text]) -> None:
    for warning in warnings:
        complain(Text("warning: {warning}", warning=warning))
