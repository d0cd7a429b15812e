"""How much Paravent accepts. Each figure is far above real use; docs/reference/limits.md lists them."""

from paravent.rules.core.campaign.combatant_rules import MOST_COMBATANTS as MOST_COMBATANTS
from paravent.rules.core.play.questions import MOST_DICE as MOST_DICE
from paravent.rules.core.state.records import DEEPEST as DEEPEST
from paravent.rules.core.state.records import LARGEST as LARGEST

MEGABYTE = 1024 * 1024

LARGEST_FILE = 1024 * MEGABYTE
"""One that is read whole: characters with their portraits, a script, a picture."""
MOST_BYTES = 64 * MEGABYTE
"""Of a stored picture."""
MOST_DIGITS = 100
MOST_CHARACTERS = 20_000
"""In one import."""
LONGEST_TEXT = 1_000_000
"""Letters in one name or note."""
MOST_PIXELS = 89_000_000
MOST_MAP_PIXELS = 270_000_000
"""Before it is scaled down. It leaves room for 16,384 a side."""
MOST_WORKBOOK_BYTES = 256 * MEGABYTE
"""Unpacked, without its pictures."""
MOST_WORKBOOK_CELLS = 5_000_000
"""From the corner of each sheet to its last filled row and column."""
MOST_SHEETS = 500
MOST_PAGES = 10_000
"""In one import, and as many pictures."""
MOST_NOTE_BYTES = 32 * MEGABYTE
MOST_PICTURE_BYTES = 512 * MEGABYTE
MOST_FILES = 50_000
"""Of any kind, in the folders of one import."""
DEEPEST_FOLDER = 30
MOST_STEPS = 50_000
"""In a replay script."""

MOST_ENTITIES = 200_000
"""Characters, encounters and registers in a campaign."""
LARGEST_DOCUMENT = 16 * MEGABYTE
"""One of them, as stored."""
LARGEST_STEP = 128 * MEGABYTE
"""All that one command changes, before and after."""
MOST_STEP_VALUES = 12_000_000
