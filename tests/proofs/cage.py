"""Keeps the monkey to its scratch folder, and collects every fault, whoever would have caught it."""

import os
import sys
import tempfile
import threading
import traceback
from contextlib import ExitStack, chdir, contextmanager
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random
from types import SimpleNamespace
from unittest.mock import MagicMock, patch
from urllib.parse import urlsplit
from urllib.request import url2pathname

from PIL import Image
from PySide6.QtCore import QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from paravent import desktop
from paravent.database.file.identity import is_open
from paravent.desktop.desk import waiting
from paravent.desktop.forecast import study
from paravent.desktop.forecast.crew import Crew, Stopped
from paravent.desktop.forecast.errand import Errand
from paravent.rules.core.forecast.estimates import Goal
from paravent.rules.core.forecast.fights import Forecaster
from paravent.rules.core.play import chance
from paravent.rules.core.words.errors import Refused

_OFFSCREEN = "This plugin does not support"
_WRITING = os.O_WRONLY | os.O_RDWR
_CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.rename": 2, "os.link": 2, "sqlite3.connect": 1}
"""Audit events, and how many of their first arguments are paths."""
_OUTSIDE = {"subprocess.Popen", "os.system", "os.exec", "os.fork", "os.posix_spawn", "os.startfile", "socket.connect"}
_closed = []


def _audit(event, args):
    if _closed and (event in _CHANGES or event in _OUTSIDE or (event == "open" and args[2] & _WRITING)):
        _closed[-1].allow(event, args)


def _file_name(name):
    """SQLite is given an address."""
    return url2pathname(urlsplit(name).path) if name.startswith("file:") else name


@cache
def _desktop_modules():
    """All loaded beforehand, so that none is first imported with a stand-in. An audit hook is for good."""
    sys.addaudithook(_audit)
    return [import_module(each.name) for each in walk_packages(desktop.__path__, "paravent.desktop.")]


class Cage:
    def __init__(self, folder, random):
        self.folder, self._random = folder.resolve(), random
        self.faults = []
        self._files = self.folder / "files"
        self._files.mkdir()
        Image.new("RGB", (90, 60), "darkgreen").save(self._files / "green.png")
        (self._files / "roster.csv").write_text("name;player\nHélène;Léa\n", "utf-8")
        (self._files / "broken.json").write_bytes(b'{"name": \xff')

    def caught(self, error):
        self.faults.append("".join(traceback.format_exception(error, chain=False)))

    def any_file(self, patterns="*"):
        """Those that the monkey saved are among them."""
        files = sorted(each for each in self._files.iterdir() if not each.name.endswith(("-wal", "-shm", "-journal")))
        fitting = [each for each in files if f"*{each.suffix}" in patterns]
        return self._random.choice(fitting if fitting and self._random.random() < 0.8 else files)

    def allow(self, event, args):
        for path in args[: _CHANGES.get(event, 1)]:
            if event not in _OUTSIDE:
                name = "." if isinstance(path, int) else _file_name(os.fsdecode(path))
                if Path(name).resolve().is_relative_to(self.folder) or "__pycache__" in name:
                    continue
            self.faults.append(f"Out of the scratch folder: {event} {args}\n{''.join(traceback.format_stack(limit=8))}")
            raise PermissionError(event)

    def _heard(self, kind, _, message):
        if kind not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg) and not message.startswith(_OFFSCREEN):
            self.faults.append(f"Qt warns: {message}\n{''.join(traceback.format_stack(limit=5))}")

    def _to_open(self, _parent=None, _title="", _folder="", patterns="*", **_):
        return "" if self._random.random() < 0.15 else str(self.any_file(patterns)), ""

    def _to_save(self, _parent=None, _title="", suggested="", *_, **__):
        name = f"saved {self._random.randrange(3)}{Path(suggested).suffix}"
        return "" if self._random.random() < 0.15 else str(self._files / name), ""

    def _lead(self, lead, errand, work):
        """A forecast turns any exception into a sentence."""

        def watched(crew):
            try:
                yield from work(crew)
            except (Refused, Stopped):
                raise
            except Exception as error:
                self.caught(error)

        errand.crew.launched.set()
        lead(errand, watched)

    def _stand_ins(self):
        yield patch.multiple(
            QFileDialog,
            getOpenFileName=self._to_open,
            getOpenFileNames=lambda *args, **_: (list(filter(None, self._to_open(*args))), ""),
            getSaveFileName=self._to_save,
            getExistingDirectory=lambda *_, **__: str(self._files),
        )
        yield patch.object(QDesktopServices, "openUrl", lambda _: True)
        cancelled = MagicMock(**{"return_value.exec.return_value": 0})
        for module in _desktop_modules():
            yield from (
                patch.object(module, name, cancelled) for name in {"QPrinter", "QPrintDialog"} & {*vars(module)}
            )
        # A forecast is one fight, played on the spot.
        lead = partial(self._lead, Errand._lead)
        yield patch.object(Errand, "_lead", lambda errand, work: lead(errand, work))
        yield patch(
            f"{Errand.__module__}.Thread", lambda target, args, **_: SimpleNamespace(start=partial(target, *args))
        )
        yield patch.object(Crew, "play", _play_one_fight)
        yield patch.object(Goal, "is_met", lambda _, tally: tally.fights > 0)
        yield patch.multiple(study, CONFIRM_FIGHTS=1, MOST_FOES=4)
        # Neither the machine's speed nor its entropy may change a run.
        yield patch.object(waiting, "PATIENCE", None)
        yield patch.object(chance, "Random", lambda seed: Random(seed or 0))
        yield patch.object(tempfile, "tempdir", str(self.folder))
        yield patch.object(sys, "excepthook", lambda _, error, __: self.caught(error))
        yield patch.object(sys, "unraisablehook", lambda lost: self.caught(lost.exc_value))
        yield patch.object(threading, "excepthook", lambda lost: self.caught(lost.exc_value))
        yield chdir(self.folder)

    @contextmanager
    def closed(self):
        with ExitStack() as stack:
            for each in self._stand_ins():
                stack.enter_context(each)
            stack.callback(qInstallMessageHandler, qInstallMessageHandler(self._heard))
            _closed.append(self)
            stack.callback(_closed.pop)
            yield self
        self.faults += [f"Left open: {each}" for each in self.folder.rglob("*.paravent") if is_open(each)]


def _play_one_fight(_crew, scenarios, seed, numbers, *_):
    yield [Forecaster(each).play(seed, numbers[:1]) for each in scenarios]
