"""The language in which the window and the command line speak."""

import locale
import os

from paravent.resources import LANGUAGES, language
from paravent.rules.core.text import ENGLISH, Argument, Language

_current = ENGLISH


def desktop_language() -> str:
    for setting in (*(os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")), _locale()):
        if setting:
            code = setting[:2].lower()
            return code if code in LANGUAGES else "en"
    return "en"


def _locale() -> str | None:
    try:
        return locale.getlocale()[0]
    except ValueError:
        return None


def use_language(code: str) -> None:
    global _current
    _current = language(code)


def current_language() -> Language:
    return _current


def say(label: Argument) -> str:
    return _current.say(label)
