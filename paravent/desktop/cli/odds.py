"""`paravent odds`."""

from collections.abc import Iterator
from typing import Any

from paravent.desktop.cli.output import say, write_json, write_lines
from paravent.desktop.cli.roll import bare_test
from paravent.rules.core.odds.enumeration import counted_outlook
from paravent.rules.core.odds.foresight import foresight_of
from paravent.rules.core.play.outlook import Curve, Outlook, percent
from paravent.rules.core.state.world import World

_BAR = 30


def odds(words: list[str], options: dict[str, str]) -> None:
    play, world = bare_test(words[0], words[1:]), World()
    outlook = foresight_of(world, play).outlook or counted_outlook(world, play)
    curve = outlook.curve() if outlook.curve and "--chart" in options else None
    if "--json" in options:
        write_json(_figures(outlook, curve))
    else:
        write_lines(_lines(outlook, curve))


def _figures(outlook: Outlook, curve: Curve | None) -> dict[str, Any]:
    found: dict[str, Any] = {share.id: min(1.0, max(0.0, float(share.chance))) for share in outlook.shares}
    found |= {**(outlook.details or {}), "policy": say(outlook.policy)}
    if outlook.spread:
        found["outcomes"] = {share.id: share.chance for share in outlook.spread}
    if curve:
        lines = [{"label": say(label), "chances": list(chances)} for label, chances in curve.lines]
        found["chart"] = {"axis": say(curve.axis), "steps": list(map(say, curve.steps)), "lines": lines}
    return found


def _lines(outlook: Outlook, curve: Curve | None) -> Iterator[str]:
    width = max(len(say(share.label)) for share in (*outlook.shares, *outlook.spread))
    for shares in filter(None, (outlook.shares, outlook.spread)):
        yield from (f"{say(share.label):{width}}  {say(percent(share.chance)):>8}" for share in shares)
        yield ""
    yield say(outlook.policy)
    if curve:
        steps = list(map(say, curve.steps))
        for label, chances in curve.lines:
            yield from ("", f"{say(label)} / {say(curve.axis)}")
            for step, chance in zip(steps, chances, strict=True):
                yield f"{step:>{max(map(len, steps))}}  {say(percent(chance)):>8}  {'#' * round(_BAR * chance)}"
