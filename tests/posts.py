"""A fight's forum posts, by the way that the window takes."""

from paravent.database.store import LogEntry
from paravent.rules.core.public.forum import STANDING, fight_topic


def public_rounds(state, encounter, events):
    """The parts of each round in which players saw something happen."""
    steps = [LogEntry(at, [event]) for at, event in enumerate(events, 1)]

    def log(count, before):
        return steps[: None if before is None else max(0, before - 1)][::-1][:count]

    rounds = {title.arguments["round"]: parts() for title, parts in fight_topic(state, encounter, log).issues}
    return {at: parts for at, parts in sorted(rounds.items()) if any(each.heading != STANDING for each in parts)}
