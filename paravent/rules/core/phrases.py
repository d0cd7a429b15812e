"""Short phrases that several systems put in their logs and on their sheets."""

from paravent.rules.core.text import Label, Text


def dice_text(count: int) -> Text:
    return Text("{count} {count:die|dice}", count=count)


def change_text(label: Label, before: int, after: int) -> Text:
    return Text("{label} {before} → {after}", label=label, before=before, after=after)
