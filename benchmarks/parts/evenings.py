"""The keys of `commands` and `systems`, here and in the first release, taking turns."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import quantiles

from benchmarks.first_release import both_trees, printed_by
from benchmarks.report import report
from paravent.rules.core.systems.registry import system_ids

ROUNDS, TURNS, TARGET = 3, 20, 0.5
_PROGRAM = """
import json, sys
from pathlib import Path
from benchmarks.campaigns import large_campaign, large_fight
from benchmarks.commands import Evening
from paravent.api import command
path, turns, system = Path(sys.argv[1]), int(sys.argv[2]), sys.argv[3]
evening = Evening(large_fight(path, system) if system else large_campaign(path))
evening.play_turn()  # It loads code.
evening.times.clear()
for _ in range(turns):
    evening.play_turn()
if not system:
    for member in evening.session.world.party():  # The first release's benchmark left them dead.
        for track in ("health", "consciousness", "mind"):
            evening.session.run(command("pool.set_track", character=member.id, track=track, value=0))
    evening.edit_and_learn(turns)
every = evening.all_times()
print(json.dumps({f"the board of `{system}`": every} if system else {"all commands": every, **evening.times}))
evening.window.close()
"""


def measure(folder: Path) -> None:
    for system in ("", *system_ids()):
        today, then = defaultdict(list), defaultdict(list)
        for _ in range(ROUNDS):
            for tree, times in zip(both_trees(folder), (today, then), strict=True):
                printed = printed_by(_PROGRAM, tree, folder / "evening.paravent", str(TURNS), system)
                for name, more in json.loads(printed).items():
                    times[name] += more
        for name in today:
            now, before = (quantiles(times[name], n=20)[-1] for times in (today, then))
            report(f"95th percentile, {name}, against the first release", now, before, "ms", TARGET)
