"""The left side of the print dialog: what to print, of whom, and how."""

from itertools import accumulate
from typing import NamedTuple

from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton

from paravent.desktop.i18n import say
from paravent.desktop.kit.inputs import Combo
from paravent.desktop.kit.layout import column, heading, label
from paravent.desktop.paper.pdf_dialog import PaperChoices
from paravent.printing import job
from paravent.printing.drawing.style import Paper
from paravent.printing.job import Kind, Subject
from paravent.rules.core.binder.outline import leaves
from paravent.rules.core.paper.printouts import coming_encounters, foes
from paravent.rules.core.state.entities import Encounter, Id, Summary
from paravent.rules.core.state.pages import FOR_PLAYERS
from paravent.rules.core.state.world import State
from paravent.rules.core.systems.registry import find_system, system, system_ids
from paravent.rules.core.words.text import Label, Text, joined


class Order(NamedTuple):
    name: Label
    """Offered for the file."""
    kind: Kind
    subjects: list[Subject]
    blank: bool = False


class Scope(NamedTuple):
    label: Label
    ids: list[Id]
    system: str = ""


class PrintChoices(PaperChoices):
    def __init__(
        self,
        state: State,
        current: Id | None,
        system_id: str,
        encounter: Id | None,
        paper: Paper,
        page: Id | None = None,
    ) -> None:
        super().__init__(paper)
        self._state, self._current, self._system_id, self._encounter = state, current, system_id, encounter
        self._scopes: list[Scope] = []
        self._leaves, self._is_for_page = leaves(state), False
        self._page = next((each for each in self._leaves if each.id == page), None)
        titles = {
            "character": Text("This character"),
            "party": Text("The whole party"),
            "blank": Text("A blank sheet"),
            "cards": Text("Foe cards"),
            "encounter": Text("Encounter sheet"),
            "ledger": Text("Learning ledger"),
            "screen": Text("GM screen"),
            "handout": Text("Handouts"),
            "binder": Text("The binder"),
        }
        self.what = {name: QRadioButton(say(title)) for name, title in titles.items()}
        self.scope = Combo(say(Text("Which ones")))
        self.gm_copy, self.fillable = QCheckBox(say(Text("GM’s copy"))), QCheckBox(say(Text("Fillable on screen")))
        group = QButtonGroup(self)
        for button in self.what.values():
            group.addButton(button)
        self.what["character"].setEnabled(current is not None)
        self.what["party"].setEnabled(bool(state.party()))
        for name in ("cards", "encounter", "ledger", "handout", "binder"):
            self.what[name].setEnabled(bool(self._scopes_of(name)))
        for choice in self.what.values():
            choice.clicked.connect(self._offer_scopes)
        for option in (*self.what.values(), self.gm_copy, self.fillable):
            option.setAccessibleName(option.text())
            option.clicked.connect(self.changed)
        self.scope.activated.connect(self.changed)
        hint = label(say(Text("Adds your GM notes. Keep this copy behind your screen.")), "small", "muted", wrap=True)
        column(
            column(heading(say(Text("What to print"))), *self.what.values(), self.scope, gap=6),
            self.paper_column(self.fillable),
            column(heading(say(Text("Secrets"))), self.gm_copy, hint, gap=6),
            gap=14,
            on=self,
        )

    def choose(self, wish: str) -> None:
        """That, or failing it the first thing that can be printed. A "page" is a handout if it can be."""
        self._is_for_page = wish == "page"
        if self._is_for_page:
            wish = "handout" if self._page and self._page.genre in FOR_PLAYERS else "binder"
        next(each for each in (self.what[wish], *self.what.values()) if each.isEnabled()).setChecked(True)
        self._offer_scopes()
        self._is_for_page = False  # A click on “The binder” means all of it.

    @property
    def chosen(self) -> str:
        return next(name for name, button in self.what.items() if button.isChecked())

    def _offer_scopes(self) -> None:
        self._scopes = self._scopes_of(self.chosen)
        self.scope.clear()
        self.scope.addItems([say(scope.label) for scope in self._scopes])
        self.scope.setEnabled(len(self._scopes) > 1)
        if not self.gm_copy.isEnabled() or self.chosen in ("handout", "binder"):
            self.gm_copy.setChecked(self.chosen == "binder")  # Which has all the secrets, always.
        self.gm_copy.setEnabled(self.chosen not in ("blank", "ledger", "screen", "handout", "binder"))
        self.fillable.setEnabled(self.chosen in ("character", "party", "blank"))

    def _scopes_of(self, what: str) -> list[Scope]:
        state = self._state
        if what in ("blank", "screen"):
            return [Scope(system(id).name, [], id) for id in sorted(system_ids(), key=self._system_id.__ne__)]
        if what in ("handout", "binder"):
            own = Scope(self._page.name, [self._page.id]) if self._page and self._is_for_page else None
            found = self._handouts() if what == "handout" else self._parts()
            return sorted((each for each in found if each.ids), key=lambda each: each != own)
        current = [] if self._current is None else [Scope(state.summaries()[self._current].name, [self._current])]
        party = [Scope(Text("The whole party"), [each.id for each in state.party()])]
        encounters = [each for each in state.listed("encounter") if find_system(each.system)]
        encounters.sort(key=lambda each: each.id != self._encounter)
        if what == "cards":
            groups: dict[str, list[Id]] = {}
            for each in state.listed("character"):
                if each.group and not each.party:
                    groups.setdefault(each.group, []).append(each.id)
            scopes = [Scope(Text("Everybody outside the party"), foes(state)), *self._sides(encounters)]
            scopes += [*(Scope(name, ids) for name, ids in groups.items()), *current]
        elif what == "encounter":
            scopes = [Scope(each.name, [each.id]) for each in encounters]
            scopes += [Scope(Text("All that are not over"), coming_encounters(state))] * (len(encounters) > 1)
        else:
            scopes = {"character": current, "party": party, "ledger": current + party}[what]
        return [scope for scope in scopes if scope.ids]

    def _handouts(self) -> list[Scope]:
        handouts = [each for each in self._leaves if each.genre == "handout"]
        hidden = [each.id for each in handouts if not each.done]
        return [
            Scope(Text("All the handouts"), [each.id for each in handouts]),
            Scope(Text("Those not shown yet"), hidden if len(hidden) < len(handouts) else []),
            Scope(Text("All the clues"), [each.id for each in self._leaves if each.genre == "clue"]),
            *(Scope(each.name, [each.id]) for each in self._leaves if each.genre in FOR_PLAYERS),
        ]

    def _parts(self) -> list[Scope]:
        """The whole binder, each folder, and the open page."""
        folders: dict[str, list[Id]] = {}
        for leaf in self._leaves:
            for path in accumulate(leaf.folder.split("/"), "{}/{}".format) if leaf.folder else ():
                folders.setdefault(path, []).append(leaf.id)
        return [
            Scope(Text("The whole binder"), [each.id for each in self._leaves]),
            *(Scope(Text("Folder “{name}”", name=path), ids) for path, ids in folders.items()),
            *([Scope(self._page.name, [self._page.id])] if self._page else []),
        ]

    def _sides(self, encounters: list[Summary]) -> list[Scope]:
        known, scopes = self._state.summaries(), []
        for each in (each for each in encounters if each.status != "ended" or each.id == self._encounter):
            if isinstance(fight := self._state.sound(each.id), Encounter):
                ids = [place.id for place in fight.combatants if not known[place.id].party]
                scopes.append(Scope(Text("Foes of “{encounter}”", encounter=each.name), ids))
        return scopes

    def order(self) -> Order:
        what, scope = self.chosen, self._scopes[self.scope.currentIndex()]
        if what == "handout":  # Its file may go to players, so it does not bear the page's name either.
            name: Label = Text("Handout") if len(scope.ids) == 1 else Text("Handouts")
            return Order(name, "handout", job.subjects("handout", self._state, scope.ids))
        if what == "binder":
            name = joined([self._state.campaign.name, scope.label], " – ")
            return Order(Text("GM’s copy of {name}", name=name), "binder", job.binder_subjects(self._state, scope.ids))
        sheet: Kind = "form" if self.fillable.isChecked() else "sheet"
        kinds: dict[str, Kind] = {"cards": "cards", "encounter": "encounter", "ledger": "ledger", "screen": "screen"}
        kind = kinds.get(what, sheet)
        name = joined([self.what[what].text(), scope.label], " – ")
        if scope.system:
            subject = job.system_subject(kind, self._state, scope.system)
            return Order(Text("Blank sheet") if what == "blank" else name, kind, [subject], what == "blank")
        name = {"character": scope.label, "party": self._state.campaign.name}.get(what, name)
        gm_copy = self.gm_copy.isChecked() and self.gm_copy.isEnabled()
        subjects = job.subjects(kind, self._state, scope.ids, gm_copy=gm_copy)
        return Order(Text("GM’s copy of {name}", name=name) if gm_copy else name, kind, subjects)
