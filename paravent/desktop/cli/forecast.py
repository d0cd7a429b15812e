"""`paravent forecast`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from unicodedata import normalize

from paravent.desktop.cli.arguments import BadUsage
from paravent.desktop.cli.commands import Options, read_sources
from paravent.desktop.cli.output import say, warn, write_json, write_lines
from paravent.desktop.forecast import crew, wording
from paravent.desktop.forecast.matches import duel, encounter_in, host_of
from paravent.rules.core.forecast.estimates import Goal, mean, share, widest_margin
from paravent.rules.core.forecast.fights import Scenario, Tally
from paravent.rules.core.forecast.tactics import PLANS, Plan
from paravent.rules.core.state.records import BadValue, decimal_number, whole_number
from paravent.rules.core.words.text import Label, Text, fold, joined


def forecast(words: list[str], options: Options) -> None:
    margin = _margin(options)
    most = crew.MOST_FIGHTS if margin else crew.USUAL_FIGHTS
    goal = Goal(_number(options, "--fights", most, 1, crew.MOST_FIGHTS), margin)
    seed = _number(options, "--seed", crew.USUAL_SEED, -crew.LARGEST_SEED, crew.LARGEST_SEED)
    workers = _number(options, "--workers", crew.usual_workers(), 1, crew.MOST_WORKERS)
    plans, warnings = _plans(options.get("--tactics", "weakest")), list[Text]()
    sides: Sequence[Label] = [Text("Party"), Text("Foes")]
    if len(words) == 1:
        if not words[0].lower().endswith(".paravent") and "--only" not in options:
            raise BadUsage(Text("Give two files of characters, or one campaign."))
        scenario = encounter_in(Path(words[0]), options.get("--only"), plans)
    elif "--only" in options:
        raise BadUsage(Text("--only names an encounter of one campaign: it does not go with two files."))
    else:
        sources, sides = read_sources(words, options), words
        scenario = duel(sources, plans)
        for source in sources:
            warnings += [*source.named(source.damaged), *source.warnings()]
            if any(source.switches.values()) and source.switches != host_of(sources).switches:
                warnings += source.named([Text("its house rules give way to those of the other file")])
    tally = _played(scenario, seed, goal, workers)
    if margin and widest_margin(tally) > margin:
        warnings.append(Text("--fights ran out before the margin came down to {points}.", points=margin))
    if "--json" in options:
        write_json(_as_object(scenario, seed, goal, tally))
    else:
        write_lines(_lines(scenario, seed, tally, sides))
    warn(dict.fromkeys(warnings))


def _number(options: Options, name: str, default: int, low: int, high: int) -> int:
    try:
        return whole_number(options.get(name, default), low, high)
    except BadValue as error:
        raise error.under(name) from None


def _margin(options: Options) -> float | None:
    if "--margin" not in options:
        return None
    try:
        margin, low, high = decimal_number(options["--margin"]), crew.LEAST_MARGIN, crew.MOST_MARGIN
        if not low <= margin <= high:
            raise BadValue(Text("{value} is not between {low} and {high}", value=margin, low=low, high=high))
    except BadValue as error:
        raise error.under("--margin") from None
    return margin


def _plans(typed: str) -> list[Plan]:
    words = [fold(word) for word in typed.split(",")]
    plans = [plan for word in words for plan in PLANS if plan == word]
    if len(plans) != len(words) or len(words) > 2:
        cause = Text("“{value}” is not one or two of: {words}", value=typed, words=list(PLANS))
        raise BadValue(cause, "--tactics")
    return [plans[0], plans[-1]]


def _played(scenario: Scenario, seed: int, goal: Goal, workers: int) -> Tally:
    tally, watched = Tally(), bool(sys.stderr and sys.stderr.isatty())
    try:
        with crew.Crew(workers) as team:
            for tally in team.pursue(scenario, seed, goal):
                if watched:
                    left = f"± {widest_margin(tally):<4.1f}" if goal.margin else f"/ {goal.fights}"
                    print(f"\r{tally.fights} {left}", end="", file=sys.stderr, flush=True)
    finally:
        if watched:
            print(f"\r{'':24}\r", end="", file=sys.stderr, flush=True)
    return tally


def _as_object(scenario: Scenario, seed: int, goal: Goal, tally: Tally) -> dict[str, Any]:
    wins = [share(tally.endings[side], tally.fights) for side in ("party", "foes")]
    fates = wording.fates_of(scenario, tally)
    return {
        "fights": tally.fights,
        "wins": [each.value for each in wins],
        "margins": [each.margin for each in wins],
        "intervals": [list((each.either_way if goal.margin else each)[1:]) for each in wins],
        "nobody": tally.endings["nobody"] / tally.fights,
        "cut_off": tally.endings["cut_off"] / tally.fights,
        "mean_rounds": mean(tally.rounds),
        "rounds": {str(length): count / tally.fights for length, count in sorted(tally.rounds.items())},
        "characters": [
            {"name": name, "side": int(side == "foes")}
            | {fate: getattr(tally, fate)[id] / tally.fights if fate in fates else None for fate in wording.FATES}
            for id, name, side in wording.cast_of(scenario)
        ],
        "system": wording.encounter_of(scenario).system,
        "seed": seed,
        "tactics": [scenario.plans["party"], scenario.plans["foes"]],
        "assumptions": [say(line) for line in wording.assumptions(scenario)],
    }


def _lines(scenario: Scenario, seed: int, tally: Tally, sides: Sequence[Label]) -> Iterator[str]:
    yield say(joined([wording.fights(tally.fights), Text("seed {seed}", seed=seed)]))
    yield ""
    titles = [Text("Victory: {side}", side=side) for side in sides]
    endings: list[Sequence[Label]] = []
    for ending, title in (wording.ENDINGS | dict(zip(("party", "foes"), titles, strict=True))).items():
        if (estimate := share(tally.endings[ending], tally.fights)).value or ending != "nobody":
            endings.append([title, wording.percentage(estimate.value), wording.margin(estimate)])
    yield from _table(endings)
    yield from ("", say(wording.duration(tally)), "")
    fates, rows = wording.fates_of(scenario, tally), list[Sequence[Label]]()
    for camp, (side, plan) in zip(sides, scenario.plans.items(), strict=True):
        rows.append([joined([camp, PLANS[plan]]), *(wording.FATES[fate] for fate in fates)])
        for id, name, _ in (each for each in wording.cast_of(scenario) if each[2] == side):
            rows.append([f"  {name}", *(wording.percentage(getattr(tally, fate)[id] / tally.fights) for fate in fates)])
    yield from _table(rows)
    yield ""
    yield from map(say, wording.assumptions(scenario))


def _table(rows: Sequence[Sequence[Label]]) -> Iterator[str]:
    cells = [[normalize("NFC", say(cell)) for cell in row] for row in rows]
    first, *others = (max(map(len, column)) for column in zip(*cells, strict=True))
    for name, *figures in cells:
        yield "  ".join([name.ljust(first), *map(str.rjust, figures, others)])
