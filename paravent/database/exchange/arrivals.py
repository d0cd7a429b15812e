"""What an import would do: who is new, who is already there, and what would change for them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from paravent.database.exchange import house_records
from paravent.database.exchange.character_file import Given, about
from paravent.database.exchange.source import Source
from paravent.database.exchange.vault.contents import Binder, binder_of
from paravent.database.exchange.vault.merging import merged
from paravent.database.session import Session
from paravent.rules.core.paper.differences import Difference, differences
from paravent.rules.core.paper.exchange import Exchange
from paravent.rules.core.paper.secrets import keep_secrets
from paravent.rules.core.paper.standalone import standalone
from paravent.rules.core.play.commands import command
from paravent.rules.core.state.entities import Character, Id, Register, Summary
from paravent.rules.core.state.records import clone, load, plain
from paravent.rules.core.state.world import Instead, State
from paravent.rules.core.systems.parts import part
from paravent.rules.core.systems.registry import find_system, system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import Text, first_few, fold

Choice = Literal["add", "update", "skip"]


@dataclass
class Arrival:
    character: Character
    source: Source
    twin: Summary | None = None
    """The campaign's character that it seems to be."""
    repeated: bool = False
    """An earlier file of this import has one of that name."""
    same: bool = False
    """As its twin, or as the one that it repeats."""
    changes: list[Difference] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    choice: Choice = "add"
    party_chosen: bool = False
    """The GM has said whether it is in the party, whatever the file and the campaign say."""
    updated_party: bool = False

    @property
    def in_party(self) -> bool:
        """Once imported."""
        return self.choice != "skip" and (self.updated_party if self.choice == "update" else self.character.party)

    @property
    def joins(self) -> bool:
        """The import puts it on the players' screen."""
        return self.in_party and not (self.choice == "update" and self.twin and self.twin.party)

    @property
    def party_unsaid(self) -> bool:
        return "party" not in self.source.given.get(self.character.id, ("party",))

    @property
    def choices(self) -> tuple[Choice, ...]:
        return ("add", "update", "skip") if self.twin else ("add", "skip")

    @property
    def comes_back(self) -> bool:
        """It is a sheet that was printed for a character."""
        sheet = self.source.sheets.get(self.character.id)
        return sheet is not None and not sheet.blank


class Update(NamedTuple):
    character: Character
    registers: list[Register]
    remarks: list[Text]


def _name(character: Character | Summary) -> tuple[str, str]:
    return character.system, " ".join(fold(character.name).split())


class Plan:
    """Each arrival starts with the choice that a GM would most likely make.

    Where a file does not say who is in the party, only those who have a player are.
    """

    def __init__(self, state: State, sources: Sequence[Source]) -> None:
        self.state, self.sources = state, sources
        self.arrivals: list[Arrival] = []
        self._declined: list[Text] = []
        self.takes_pages, self.brought = True, Binder()
        self._for_pages: Choice = "add"
        self._namesakes: dict[tuple[str, str], list[Summary]] = defaultdict(list)
        for summary in state.listed("character"):
            self._namesakes[_name(summary)].append(summary)
        earlier: dict[tuple[str, str], Character] = {}
        for source in sources:
            taken: set[Id] = set()
            for character in source.characters:
                arrival = Arrival(character, source)
                self.arrivals.append(arrival)
                if arrival.party_unsaid:
                    character.party = bool(character.player.strip())
                self._compare(arrival, taken, earlier.get(_name(character)))
            earlier |= {_name(character): character for character in source.characters}

    def _compare(self, arrival: Arrival, taken: set[Id], earlier: Character | None) -> None:
        """Namesakes within one file are different people, paired with the campaign's in order."""
        twins = (each for each in self._candidates(arrival) if each.id not in taken and self.state.sound(each.id))
        if twin := next(twins, None):
            taken.add(twin.id)
            arrival.twin = twin
            self._foresee(arrival, twin)
            arrival.choice = "update"
        elif earlier:
            arrival.repeated = True
            arrival.same = vars(earlier) | {"id": 0} == vars(arrival.character) | {"id": 0}
        arrival.choice = "skip" if arrival.same else arrival.choice

    def _foresee(self, arrival: Arrival, twin: Summary) -> None:
        update = _updated(self.state, arrival, twin.id)
        arrival.changes, arrival.remarks = differences(self.state, update.character), update.remarks
        arrival.same, arrival.updated_party = not arrival.changes, update.character.party

    def set_party(self, arrival: Arrival, party: bool) -> None:
        arrival.character.party, arrival.party_chosen = party, True
        if arrival.twin:
            self._foresee(arrival, arrival.twin)

    def _candidates(self, arrival: Arrival) -> Iterator[Summary]:
        character = arrival.character
        if arrival.comes_back:  # Either the GM or the player may have changed the name since.
            sheet = arrival.source.sheets[character.id]
            numbered = self.state.summaries().get(sheet.character.id)
            if numbered and (numbered.kind, numbered.system) != ("character", character.system):
                numbered = None
            from_here = bool(sheet.campaign) and sheet.campaign == self.state.campaign.name
            if numbered and from_here and _name(numbered) == _name(sheet.character):
                yield numbered
            yield from self._namesakes.get(_name(sheet.character), ())
            if numbered and from_here:
                yield numbered
        yield from self._namesakes.get(_name(character), ())

    def pages(self) -> Binder:
        """Those that come from campaigns, with their pictures."""
        others = [source.binder for source in self.sources if self.takes_pages and any(source.binder)]
        return merged(binder_of(self.state), others, self._for_pages) if others else Binder()

    def choose_for_duplicates(self, choice: Choice) -> None:
        self._for_pages = choice
        for arrival in self.arrivals:
            if arrival.twin or arrival.repeated:
                fallback: Choice = "skip" if arrival.same else "add"
                arrival.choice = choice if choice in arrival.choices else fallback

    def choose_unasked(self, duplicates: Choice | None, *, join: bool = True) -> None:
        """Without a preview, everything is added but the sheets that come back. `join` is for files that do not say."""
        for arrival in self.arrivals:
            if arrival.party_unsaid:
                arrival.character.party = join
        self.choose_for_duplicates(duplicates or "add")
        for arrival in () if duplicates else self.arrivals:
            read_before = arrival.same and arrival.source.sheets
            arrival.choice = "update" if arrival.twin and (arrival.comes_back or read_before) else "add"
        self._declined = self.records().declined

    def chosen(self, choice: Choice) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if arrival.choice == choice]

    def joining(self) -> Text | None:
        names = [arrival.character.name for arrival in self.arrivals if arrival.joins]
        words = Text("{count} {count:joins|join} the party, which the players’ screen shows: {names}")
        return words.using(count=len(names), names=first_few(names, 8)) if names else None

    def records(self, more: Sequence[Register] = ()) -> house_records.Adoption:
        """What comes with the characters. A sheet that comes back brings no house rule."""
        coming: dict[int, list[Character]] = defaultdict(list)
        for arrival in self.arrivals:
            if arrival.choice == "add" or (arrival.choice == "update" and not arrival.source.sheets):
                coming[id(arrival.source)].append(arrival.character)
        sources = [source for source in self.sources if id(source) in coming]
        registers = [each for source in sources for each in house_records.needed(coming[id(source)], source.registers)]
        switches = {key: True for source in sources for key, on in source.switches.items() if on}
        systems = [character.system for characters in coming.values() for character in characters]
        return house_records.adopt(self.state, systems, [*registers, *more], switches)

    def carry_out(self, session: Session) -> None:
        """As one step of the history, on the campaign as it is now."""
        session.catch_up()
        self.state, created = session.world, list[Register]()
        updated: dict[Id, Character] = {}
        for arrival in self.chosen("update"):
            if twin := arrival.twin:
                state = Instead(self.state, updated[twin.id]) if twin.id in updated else self.state
                updated[twin.id], registers, _ = _updated(state, arrival, twin.id)
                created += registers
        changed = [each for each in updated.values() if each != self.state.character(each.id)]
        added, records = [arrival.character for arrival in self.chosen("add")], self.records(created)
        self._declined = records.declined
        used = {each.portrait for each in (*added, *changed)}
        pictures = {key: data for source in self.sources for key, data in source.pictures.items() if key in used}
        self.brought = binder = self.pages()
        pictures |= binder.files
        if any(binder) and not (added or changed):
            session.run(command("page.import", **binder.documents()), pictures=pictures)
        elif changed or records.registers or records.switches or any(binder):
            documents = plain({"added": added, "updated": changed, "registers": records.registers})
            documents |= binder.documents() if any(binder) else {}
            session.run(command("character.receive", **documents, switches=records.switches), pictures=pictures)
        elif added:
            session.run(command("character.import", characters=plain(added)), pictures=pictures)

    def warnings(self) -> list[Text]:
        found = [warning for source in self.sources for warning in (*source.left_behind(), *source.warnings())]
        for arrival in self.chosen("update"):
            found += arrival.source.named([about(arrival.character.name, remark) for remark in arrival.remarks])
        return list(dict.fromkeys([*found, *self._declined]))


def _stated(state: State, arrival: Arrival, old: Character) -> Given | None:
    """None for everything. A players' copy only says what differs from the one that would be written now."""
    new, source = arrival.character, arrival.source
    given = source.given.get(new.id)
    unsaid = {key for key in new.extra if key != "extra" and vars(old).get(key)}  # In a shape that could not be read.
    if source.for_players and find_system(old.system):
        known, theirs = plain(standalone(state, old.id).character(old.id)), plain(new)
        unsaid |= {key for key in theirs if key != "party" and theirs[key] == known.get(key)}
    if given and new.id in source.reading:  # Another program's reader fills in what its file lacks.
        unsaid |= {key for key in given if vars(new).get(key) in ("", [])} | ({"party"} if source.text else set())
        if (scores := given.get("values")) and plain(new).get("values", {}).get("age") is None:
            given = given | {"values": scores - {"age"}}
    if given is None and not unsaid:
        return None
    said: Given = dict.fromkeys(plain(new)) if given is None else given
    return {key: within for key, within in said.items() if key not in unsaid}


def _updated(state: State, arrival: Arrival, id: Id) -> Update:
    """The campaign's character, with what the file says of it and nothing else."""
    old, new, source = state.character(id), arrival.character, arrival.source
    registers, remarks = list[Register](), list[Text]()
    try:
        if sheet := source.sheets.get(new.id):
            merged, registers, remarks = sheet.applied_to(state, id)
        elif (given := _stated(state, arrival, old)) is None:
            merged = clone(new)
        else:
            document, theirs = plain(old), plain(new)
            for key in (key for key in given if key in theirs):
                if (within := given[key]) is not None and isinstance(theirs[key], dict) and key in document:
                    stated = {name: value for name, value in theirs[key].items() if name in within}
                    document[key] = (document[key] or {}) | stated
                elif within is not None and isinstance(theirs[key], list):
                    document[key] = part(system(old.system), Exchange).amended(key, document[key], theirs[key])
                else:
                    document[key] = theirs[key]
            merged = load(type(old), document)
    except Refused as error:
        raise Refused(source.named([about(new.name, error.reason)])[0]) from None
    merged.id, merged.owner = id, old.owner
    merged.party = new.party if arrival.party_chosen else merged.party
    said = source.given.get(new.id)
    is_whole = not (source.for_players or new.id in source.sheets) and (said is None or "gm_notes" in said)
    overruled = keep_secrets(old, merged, from_a_player=not is_whole)
    if new.id in source.reading:  # Its notes are only what its reader could not place.
        merged.notes, merged.gm_notes = _added(old.notes, new.notes), _added(old.gm_notes, new.gm_notes)
    return Update(merged, registers, [*remarks, *overruled])


def _added(notes: str, more: str) -> str:
    """Without the lines that are there already, so that the same update can be made twice."""
    known = {line.strip() for line in notes.splitlines()}
    lacking = "\n".join(line for line in more.splitlines() if not line.strip() or line.strip() not in known).strip()
    return "\n\n".join(filter(None, (notes, lacking)))
