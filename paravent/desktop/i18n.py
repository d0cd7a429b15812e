"""The language in which the window and the command line speak."""

import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

from paravent.resources import LANGUAGES, language
from paravent.rules.core.play.outlook import percent
from paravent.rules.core.state.entities import CalendarDate
from paravent.rules.core.words.spoken import speak
from paravent.rules.core.words.text import ENGLISH, Argument, Language, Text, has_leftward, sort_key

_RIGHTWARD = "\N{LEFT-TO-RIGHT MARK}"
_current = ENGLISH
_first_day: CalendarDate | None = None


def desktop_language() -> str:
    """The first of the user's languages that Paravent speaks."""
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next((setting.split(":") for setting in settings if setting), None) or _system_languages()
    return next((code for name in wanted if (code := name[:2].lower()) in LANGUAGES), "en")


def _system_languages() -> list[str]:
    """Windows and the Finder set no variable for a program started by a double click."""
    with suppress(Exception):  # Whatever is wrong with the desktop's settings, English will do.
        if sys.platform == "win32":
            import ctypes

            return [locale.windows_locale[ctypes.windll.kernel32.GetUserDefaultUILanguage()]]
        if sys.platform == "darwin":
            import plistlib

            settings = Path.home() / "Library/Preferences/.GlobalPreferences.plist"
            return list(plistlib.loads(settings.read_bytes())["AppleLanguages"])
        return [locale.getlocale()[0] or ""]
    return []


def use_language(code: str) -> None:
    global _current, _first_day
    _current, _first_day = language(code), None
    speak(_current)


def use_calendar(first_day: CalendarDate | None) -> bool:
    """That of the campaign at hand. True if days no longer read as they did."""
    global _current, _first_day
    if first_day == _first_day:
        return False
    from paravent.resources.dates import DatedLanguage

    plain = language(_current.code)
    _current, _first_day = DatedLanguage(plain, first_day) if first_day else plain, first_day
    return True


def current_language() -> Language:
    return _current


def say(label: Argument) -> str:
    """For the screen."""
    said = _current.say(label)
    return "".join(words for words, _ in said_spans(label)) if has_leftward(said) else said


def said_spans(label: Argument) -> list[tuple[str, bool]]:
    """An Arabic name is fenced in, or it would reverse a sentence that it opens, and carry off the next number."""
    spans = [span for span in _current.spans(label) if span[0]]
    if len(spans) == 1:
        return spans
    return [(f"{_RIGHTWARD}{words}{_RIGHTWARD}" if has_leftward(words) else words, name) for words, name in spans]


def alphabetical(label: Argument) -> str:
    """What to sort names by, in the language shown."""
    return sort_key(say(label))


def said_percent(chance: float) -> str:
    return say(percent(chance))


def titled(label: Argument, value: Argument) -> str:
    return say(Text("{who}: {what}", who=label, what=value))


def capitalised(words: str) -> str:
    """Unlike `str.capitalize`, it leaves the names that follow as they are."""
    return words[:1].upper() + words[1:]
