from dataclasses import dataclass
from functools import cached_property
from io import BytesIO

import pypdfium2 as pdfium
import pytest
from PIL import Image, ImageOps
from pypdf import PdfReader

from paravent.printing import job
from paravent.printing.books.sheets import sheets_pdf
from paravent.printing.drawing.style import MARGIN
from paravent.resources import language
from paravent.rules.core.paper.printouts import handout
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.world import World
from paravent.rules.core.systems.registry import load_entity
from paravent.rules.pool.model.skills import untrained

SKILLS = {
    "blades": "expert",
    "defence": "confirmed",
    "acrobatics": "beginner",
    "observe": "confirmed",
    "first_aid": "beginner",
    "poetry": "master",
    "language": "beginner",
    "firearms": "beginner",
}
ORDINARY = {
    "id": 1,
    "system": "pool",
    "name": "Maëlle Kervadec",
    "player": "Camille",
    "concept": "Harbour pilot with debts",
    "values": {"strength": 3, "agility": 4, "reaction": 5, "logic": 2, "intuition": 4, "luck": 3},
    "skills": [
        {"name": name, "degree": degree, "attributes": list(untrained(name).attributes)}
        for name, degree in SKILLS.items()
    ],
    "weapons": [
        {"name": "sword", "bonus": 4, "skill": "blades"},
        {"name": "knife", "bonus": 1, "skill": "blades"},
        {"name": "pistol", "bonus": 4, "skill": "firearms", "melee": False},
    ],
    "armour": [{"name": "light_armour"}],
    "wounds": [{"track": "mind", "points": 2}],
    "luck_spent": 1,
    "budget": 800,
    "studies": [{"subject": "strength"}, {"subject": "skill:first_aid"}],
    "progress": {"strength": 14, "skill:first_aid": 3},
    "notes": "She knows every sandbank between the two capes and owes money on most of them. Her brother sailed "
    "in March on a ship that nobody at the harbour office remembers. She keeps his last letter in her boot, "
    "trusts no one who wears gloves indoors, and never refuses a wager.",
}


@pytest.fixture
def character():
    """Makes the handout of an ordinary character, with some fields changed."""

    def make(gm_copy=False, **fields):
        return handout(World([load_entity("character", ORDINARY | fields)]), Id(1), gm_copy=gm_copy)

    return make


@dataclass(frozen=True)
class Printed:
    """A PDF, as other programs read it back."""

    data: bytes

    @property
    def reader(self):
        return PdfReader(BytesIO(self.data), strict=True)

    @cached_property
    def pages(self):
        return [page.extract_text() for page in self.reader.pages]

    @property
    def text(self):
        return "\n".join(self.pages)

    def image(self, page=0, scale=2) -> Image.Image:
        with pdfium.PdfDocument(self.data) as document:
            return document[page].render(scale=scale).to_pil().convert("L")

    def assert_tidy(self):
        """No ink in the margins, no text over other text, and no line through any text."""
        with pdfium.PdfDocument(self.data) as document:
            for number, page in enumerate(document):
                width, height = page.get_size()
                ink = ImageOps.invert(self.image(number, 1)).getbbox()
                assert min(ink[0], ink[1], width - ink[2], height - ink[3]) >= MARGIN - 2, (number, ink)
                texts = [each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT])]
                for at, one in enumerate(texts):
                    assert not _met(one, texts[:at]), (number, one)
                for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH]):
                    shape = path.get_bounds()
                    for text in _met(shape, texts):
                        assert _holds(shape, text), (number, shape, text)


def _met(box, others):
    """Most are on another line, which is quickly seen."""
    _, bottom, _, top = box
    return [other for other in others if other[1] < top and bottom < other[3] and _meet(box, other)]


def _meet(one, other):
    return all(min(one[axis + 2], other[axis + 2]) - max(one[axis], other[axis]) > 0.2 for axis in (0, 1))


def _holds(outer, inner):
    return all(outer[axis] <= inner[axis] and inner[axis + 2] <= outer[axis + 2] for axis in (0, 1))


@pytest.fixture
def printed():

    return lambda *handouts, lang="en", **options: Printed(sheets_pdf(handouts, language(lang), **options))


@pytest.fixture
def bound():
    """Prints the entities of a world, or a system's screen, as the window and the command line do."""

    def bind(kind, world, ids, *, lang="en", paper="a4", warnings=None, gm_copy=False):
        book = job.book_type(kind)(language(lang), paper=paper)
        if kind == "screen":
            subjects = [job.system_subject(kind, world, ids)]
        else:
            subjects = job.subjects(kind, world, ids, gm_copy=gm_copy)
        list(job.fill(book, subjects, [] if warnings is None else warnings))
        return Printed(book.finish())

    return bind
