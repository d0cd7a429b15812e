"""Finding words in a campaign."""

from pathlib import Path

from paravent.database.store import Store
from paravent.desktop.cli.output import say, warn, write_json, write_lines
from paravent.desktop.i18n import current_language, titled
from paravent.rules.core.binder.search import KINDS, search
from paravent.rules.core.words.text import Text, joined


def search_campaign(words: list[str], options: dict[str, str]) -> None:
    with Store(Path(words[0])) as store:
        world, _ = store.load()
        hits = search(world, " ".join(words[1:]), current_language())
    if "--json" in options:
        write_json([{"kind": each.kind, "name": each.name, "excerpt": each.excerpt} for each in hits])
    else:
        names = world.summaries()
        lines = []
        for each in hits:
            holder = names[each.id].name if each.kind in ("belonging", "feature") else ""
            lines.append(titled(KINDS[each.kind], joined([each.name, holder])))
            lines += [f"  {each.excerpt}"] if each.excerpt else []
        write_lines(lines or [say(Text("No match"))])
    warn(world.damaged.values())
