"""What the systems share to expand the short ways in which a character file may be written."""

from collections.abc import Callable
from typing import Any

from paravent.rules.core.records import BadValue
from paravent.rules.core.text import Text, fold

Item = dict[str, Any]
GIVEN_TWICE = Text("this key is given twice")


def rekeyed(raw: Item, key_for: Callable[[str], str], section: str) -> Item:
    """Refuses two spellings of one key."""
    found: Item = {}
    for name, value in raw.items():
        if (key := key_for(name)) in found:
            raise BadValue(GIVEN_TWICE, f"{section}.{key}")
        found[key] = value
    return found


def listed(raw: Any, value: str, key: str = "name") -> Any:
    """`"sword"`, `["sword"]` and `{"sword": 4}` all become a list of objects, with the 4 under `value`."""
    if isinstance(raw, str):
        raw = [raw] if raw.strip() else []
    if isinstance(raw, dict):
        return [{key: name, **(item if isinstance(item, dict) else {value: item})} for name, item in raw.items()]
    return [{key: item} if isinstance(item, str) else item for item in raw] if isinstance(raw, list) else raw


def one_or_listed(raw: Any, value: str, key: str = "name") -> Any:
    """As `listed`, but `{"name": "sword"}` is one item."""
    return listed([raw] if isinstance(raw, dict) and key in map(fold, raw) else raw, value, key)
