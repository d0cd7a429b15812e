"""Pages and pictures as files, under the paths that they came with."""

import posixpath
import re
import sys
from collections.abc import Iterator
from itertools import count

from paravent.database.exchange.vault import front_matter
from paravent.database.exchange.vault.contents import Binder, Filed
from paravent.database.exchange.vault.folder import place_of
from paravent.database.exchange.vault.front_matter import FOLDER, KIND, NAME, Front
from paravent.database.exchange.vault.links import NOTES, PICTURES, Paths, Written, path_key, rewritten
from paravent.database.file.files import file_stem, is_portable
from paravent.rules.core.binder.destinations import destination
from paravent.rules.core.prose.links import spelt
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.pages import BinderPage, Illustration
from paravent.rules.core.state.world import World
from paravent.rules.core.words.text import Text, first_few


def _came_with(filed: Filed) -> str:
    """Not to be trusted: the campaign may be anybody's, or the path another desktop's."""
    parts = filed.file.split("/")
    is_sound = all(each and not each.startswith(".") and "\0" not in each for each in parts)
    suits = sys.platform != "win32" or all(map(is_portable, parts))
    ends_well = filed.file.lower().endswith(NOTES if isinstance(filed, BinderPage) else PICTURES)
    return filed.file if is_sound and suits and ends_well else ""


def _fresh_paths(filed: Filed) -> Iterator[str]:
    """Safe on any desktop, and in a link."""
    stem, ending = filed.name, ".md"
    if isinstance(filed, Illustration):
        stem, ending = posixpath.splitext(stem) if stem.lower().endswith(PICTURES) else (stem, ".png")
    parts = [*filter(None, filed.folder.split("/")), stem]
    path = "/".join(file_stem(re.sub(r"[\[\]#^]|%%+", " ", each)) for each in parts)
    yield path + ending
    yield from (f"{path} ({number}){ending}" for number in count(2))


def paths_of(binder: Binder) -> dict[Id, str]:
    paths, taken = dict[Id, str](), set[str]()
    for each in binder:
        if (path := _came_with(each)) and (path if sys.platform == "linux" else path_key(path)) not in taken:
            paths[each.id] = path
            taken.add(path if sys.platform == "linux" else path_key(path))
    taken = set(map(path_key, taken))
    for each in (each for each in binder if each.id not in paths):
        paths[each.id] = next(path for path in _fresh_paths(each) if path_key(path) not in taken)
        taken.add(path_key(paths[each.id]))
    return paths


def _front(page: BinderPage, path: str) -> Front:
    front, (folder, name) = front_matter.split(page.front_matter)[0], place_of(path)
    would_be_misread = not front.text and front_matter.split(page.text)[0].text
    if page.genre != (front.genre or "note") or would_be_misread:
        front = front.stating(KIND, page.genre)
    if re.fullmatch(rf"{re.escape(name)} \(\d+\)", page.name):  # As an import tells namesakes apart.
        name = page.name
    for key, wanted, implied in ((NAME, page.name, name), (FOLDER, page.folder, folder)):
        if wanted != (implied if front.get(key) is None else front.get(key)):
            front = front.stating(key, wanted)
    return front


def left_behind(binder: Binder) -> list[Text]:
    names = [each.name for each in binder.pages if each.belongings or each.money]
    remark = Text("Markdown holds no loot; it stays in the campaign: {names}")
    return [remark.using(names=first_few(names, 5))] if names else []


class Outgoing:
    def __init__(self, binder: Binder) -> None:
        self.binder, self.paths, self._world = binder, paths_of(binder), World(binder)
        self._files = Paths(self.paths.values())
        self._displaced = {each.id for each in binder if place_of(self.paths[each.id]) != (each.folder, each.name)}

    def _leads_to(self, link: Written, page: BinderPage) -> Id | None:
        """`C# major` is a name, whereas `Cellar#Door` has a heading."""
        found = destination(self._world, link.target + (link.heading and f"#{link.heading}"), page.id, ())
        return found.id if found.id in self.paths else None

    def _respelt(self, link: Written, page: BinderPage) -> str | None:
        """So that another program finds a file that is not named as its page is."""
        if link.is_plain or not link.target or (id := self._leads_to(link, page)) not in self._displaced or not id:
            return None
        summary, path = self._world.summaries()[id], self.paths[id]
        if self._files.find(link, self.paths[page.id]) == path:
            return None
        link = link._replace(heading="") if "#" in summary.name else link
        return link.to(self._files.shortest(path), link.shown or ("" if link.embedded else spelt(summary.name)))

    def note(self, page: BinderPage) -> str:
        """The whole file."""
        spellings = {stored: iter(written) for stored, written in page.spellings.items()}

        def respell(link: Written) -> str | None:
            written = next(spellings.get(link.source, iter(())), None)
            return written or (self._respelt(link, page) if self._displaced else None)

        text = rewritten(page.text, respell) if spellings or self._displaced else page.text
        front = _front(page, self.paths[page.id]).text
        return front + "\n" * bool(front and text and not front.endswith("\n")) + text

    def files(self) -> dict[str, str | bytes]:
        files: dict[str, str | bytes] = {self.paths[each.id]: self.note(each) for each in self.binder.pages}
        return files | {self.paths[each.id]: self.binder.files[each.digest] for each in self.binder.pictures}
