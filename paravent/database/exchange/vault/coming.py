"""What files would change in a binder. Working it out changes nothing."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from paravent.database.exchange.json_files import UnsureEncoding
from paravent.database.exchange.pictures import BACKDROP_SIZE, read_picture
from paravent.database.exchange.vault.contents import Binder, Delivery, Fate, Filed, Line
from paravent.database.exchange.vault.folder import (
    TOO_LONG,
    Folder,
    Note,
    as_note,
    bare_cause,
    decoded,
    in_order,
    list_folders,
    place_of,
)
from paravent.database.exchange.vault.front_matter import FOLDER, NAME
from paravent.database.exchange.vault.going import Outgoing
from paravent.database.exchange.vault.links import (
    NOTES,
    PICTURES,
    Addresses,
    Paths,
    Written,
    path_key,
    rewritten,
    tried,
    without_ending,
    written_in,
)
from paravent.database.file.files import file_error
from paravent.database.file.limits import MEGABYTE, MOST_BYTES, MOST_PAGES, MOST_PICTURE_BYTES
from paravent.database.store import digest
from paravent.rules.core.binder.outline import tidy_folder
from paravent.rules.core.prose.links import link_key, spelt
from paravent.rules.core.state.entities import Id
from paravent.rules.core.state.pages import MOST_LETTERS, BinderPage, Illustration
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Label, Text

_NO_NOTE = Text("there is no Markdown file (.md) in it")
_UNUSED = Text("no page shows it")
_NOT_FOUND = Text("this picture is not in the folder, and is left out: {name}")
_MOST_MISSING = 5


def plan_import(binder: Binder, paths: Sequence[Path], encoding: str = "", *, if_unsure: bool = False) -> Delivery:
    """With `if_unsure`, the encoding is only for the files that are not Unicode."""
    return _Import(binder, encoding, if_unsure).planned(paths)


def _names_for(name: str) -> Iterator[str]:
    yield name
    yield from (f"{name} ({number})" for number in count(2))


class _Import:
    def __init__(self, binder: Binder, encoding: str, if_unsure: bool) -> None:
        self._old, self._encoding, self._if_unsure = {each.id: each for each in binder}, encoding, if_unsure
        self._out, self._delivery = Outgoing(binder), Delivery()
        self._at: dict[str, Filed] = {path: self._old[id] for id, path in self._out.paths.items()}
        """Every page and picture by its path, as it will be."""
        self._spelt_as = {path_key(path): path for path in self._at}
        self._notes: dict[str, Note] = {}
        self._on_disk: dict[str, Path] = {}
        """The pictures not read yet."""
        self._bytes = 0

    def planned(self, paths: Sequence[Path]) -> Delivery:
        folders = list_folders(paths)
        for folder in folders:
            self._read(folder)
        if not self._notes and self._delivery.encoding is None:
            passed = next((each for each in self._delivery.lines if each.is_page), None)
            passed = passed or (None if folders[0].is_whole else next(iter(self._delivery.lines), None))
            raise file_error(Path(passed.path), passed.remarks[0]) if passed else file_error(paths[0], _NO_NOTE)
        self._place_pages()
        self._files = Paths({*self._at, *self._on_disk})
        for path, note in self._notes.items():
            for link in written_in(note.text) if self._on_disk else ():
                self._fetch(self._files.find(link, path))
        for path in list(self._on_disk):
            if path in self._at:
                self._fetch(path)
            else:
                self._pass_over(path, _UNUSED)
        self._addresses = Addresses(self._at.values())
        for path in self._notes:
            self._finish(path)
        self._delivery.lines.sort(key=lambda each: in_order(each.path))
        return self._delivery

    def _pass_over(self, path: str, cause: Label) -> None:
        self._delivery.lines.append(Line(path, "passed", path.lower().endswith(NOTES), (cause,)))

    def _above(self, folder: Folder) -> str:
        """When it is part of a folder that was imported before, the path that leads down to it."""
        parts = folder.top.parts[1:]
        starts = ["".join(f"{each}/" for each in parts[at:]) for at in range(len(parts) + 1)]
        known = {start: sum(path_key(start + each) in self._spelt_as for each in folder.notes) for start in starts}
        return max(starts, key=known.__getitem__) if any(known.values()) else ""

    def _read(self, folder: Folder) -> None:
        above, own = self._above(folder), {*folder.notes, *folder.pictures}

        def known_as(path: str) -> str:
            known = self._spelt_as.get(path_key(above + path), "")
            return (
                known
                if known and known.removeprefix(above) not in own and above + path not in self._at
                else above + path
            )

        for path, cause in folder.passed:
            self._pass_over(above + path, cause)
        for path in sorted(folder.notes, key=in_order):
            if (known := known_as(path)) in self._notes:
                self._pass_over(str(folder.top / path), Text("another file has the same path"))
            elif note := self._note(known, folder.notes[path]):
                self._notes[known] = note
                for link in () if folder.is_whole else written_in(note.text):
                    folder.look_for([] if link.is_elsewhere else tried(link, path))
        for path, file in folder.pictures.items():
            if self._on_disk.setdefault(known_as(path), file).resolve() != file.resolve():
                self._pass_over(str(file), Text("another file has the same path"))

    def _note(self, path: str, file: Path) -> Note | None:
        try:
            try:
                found = decoded(file, "" if self._if_unsure else self._encoding)
                if self._if_unsure and self._encoding and found.encoding:
                    found = decoded(file, self._encoding)
            except UnsureEncoding:
                self._delivery.encoding = self._delivery.encoding or ""
                if not self._encoding:
                    raise
                found = decoded(file, self._encoding)
        except Refused as refusal:
            self._pass_over(path, bare_cause(refusal))
            return None
        self._delivery.encoding = found.encoding or self._delivery.encoding
        return as_note(file, found)

    def _place_pages(self) -> None:
        """Gives each note its page, and a name that no other has in that folder."""
        free = {path: each for path, each in self._at.items() if isinstance(each, BinderPage)}
        twins = {path: twin for path in self._notes if (twin := free.pop(path, None))}
        by_place = {(each.folder, link_key(each.name)): path for path, each in free.items()}
        taken = {(each.folder, link_key(each.name)): each.id for each in self._out.binder.pages}
        for path, note in self._notes.items():
            page = twins.get(path)
            folder, name = (page.folder, page.name) if page else place_of(path)
            name = " ".join((note.front.get(NAME) or "").split()) or name
            folder = folder if (stated := note.front.get(FOLDER)) is None else tidy_folder(stated)
            former = by_place.get((folder, link_key(name)))
            if not page and former in free and (not free[former].file or free[former].name == name):
                page = free.pop(former)  # It was written here, or its file was renamed as it was.
                del self._at[former]
            page = page or BinderPage()
            mine = page.id or Id(-len(taken) - 1)
            name = next(each for each in _names_for(name) if taken.setdefault((folder, link_key(each)), mine) == mine)
            self._at[path] = replace(page, name=name, folder=folder, file=path)

    def _fetch(self, path: str | None) -> None:
        if not path or not (file := self._on_disk.pop(path, None)):
            return
        try:
            if file.stat().st_size > MOST_BYTES:
                raise Refused(Text("the file is larger than {size} MB", size=MOST_BYTES // MEGABYTE))
            data = read_picture(file, BACKDROP_SIZE)
        except (Refused, OSError) as error:
            self._pass_over(path, bare_cause(error if isinstance(error, Refused) else file_error(file, error)))
            return
        folder, name = place_of(path)
        old, key, changes = self._at.get(path), digest(data), self._delivery.changes
        if isinstance(old, Illustration) and old.digest == key:
            self._delivery.lines.append(Line(path, "same"))
            return
        new = old if isinstance(old, Illustration) else Illustration(name=name, folder=folder)
        self._at[path] = new = replace(new, digest=key, file=path)
        changes.pictures.append(new)
        changes.files[key], self._bytes = data, self._bytes + len(data)
        self._delivery.lines.append(Line(path, "updated" if old else "new"))
        if len(changes.pictures) > MOST_PAGES or self._bytes > MOST_PICTURE_BYTES:
            cause = Text("more than {most} pictures or {size} MB of them; import less at once", most=MOST_PAGES)
            raise file_error(file.parent, cause.using(size=MOST_PICTURE_BYTES // MEGABYTE))

    def _respelt(self, link: Written, note: str) -> str | None:
        """As the binder would write it, where the file's own spelling would not lead there."""
        path = self._files.find(link, note)
        words = f"{link.target} {link.heading} {link.shown}"
        if link.is_elsewhere or (link.is_plain and any(sign in words for sign in ("%%", "<!--", "-->", "|"))):
            return None  # Where a secret starts or ends must not move.
        link = link._replace(heading=spelt(link.heading))
        if not (filed := self._at.get(path or "")):
            if link.is_plain and (link.target.lower().endswith(NOTES) or (link.heading and not link.target)):
                return link.to(spelt(without_ending(posixpath.basename(link.target))), link.shown)
            return None
        is_picture, address = isinstance(filed, Illustration), self._addresses.of(filed)
        if not link.is_plain:
            is_bare = link_key(link.target) == link_key(filed.name) and not self._addresses.has_namesake(filed)
            if is_bare or link_key(link.target) == link_key(f"{filed.folder}/{filed.name}"):
                return None
        is_needless = link.shown == spelt(filed.name) or (is_picture and link.is_plain and link.embedded)
        return link.to(address, "" if is_needless else link.shown)

    def _finish(self, path: str) -> None:
        note, page, missing = self._notes[path], self._at[path], dict[str, None]()
        assert isinstance(page, BinderPage)
        spellings: dict[str, list[str]] = defaultdict(list)

        def respell(link: Written) -> str:
            stored = self._respelt(link, path) or link.source
            spellings[stored].append(link.source)
            wants_picture = link.embedded and (link.is_plain or link.target.lower().endswith(PICTURES))
            if wants_picture and not self._files.find(link, path):
                missing[link.target[:100]] = None
            return stored

        page.text, page.front_matter = rewritten(note.text, respell), note.front.text
        page.spellings = {stored: written for stored, written in spellings.items() if set(written) != {stored}}
        page.genre = note.front.genre or page.genre
        if len(page.text) > MOST_LETTERS:
            raise file_error(Path(path), TOO_LONG)
        fate = self._fate(page, note)
        self._delivery.changes.pages += [page] * (fate != "same")
        remarks = [*note.remarks, *(_NOT_FOUND.using(name=name) for name in list(missing)[:_MOST_MISSING])]
        remarks += [Text("the file is empty")] * (fate == "updated" and not note.text.strip())
        self._delivery.lines.append(Line(path, fate, True, tuple(remarks)))

    def _fate(self, page: BinderPage, note: Note) -> Fate:
        if not isinstance(old := self._old.get(page.id), BinderPage):
            return "new"
        is_own_export = page.text.lstrip("\n") == old.text.lstrip("\n") and self._out.paths[old.id] == page.file
        return (
            "same"
            if page == old or (is_own_export and self._out.note(old) == note.front.text + note.text)
            else "updated"
        )
