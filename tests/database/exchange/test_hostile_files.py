"""Whatever a file holds, it is read or refused with a message: never an exception, never a hang."""

import json
import zlib
from contextlib import suppress
from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject, TextStringObject

from paravent.database.exchange import json_files, pdf_fields
from paravent.database.exchange.filled_sheets import read_sheets
from paravent.database.exchange.recognising import read_source, read_text
from paravent.database.exchange.roster_writer import roster
from paravent.rules.core.state.records import plain
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from paravent.rules.core.words.text import ENGLISH
from tests.database.cast import CAST, cast, member
from tests.database.forms import printed

QUICK = settings(
    max_examples=60, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
ODD = [
    None,
    True,
    0,
    -1,
    10**9,
    -(10**9),
    10**30,
    1.5,
    "",
    " ",
    "²",
    "٣",
    "1e999",
    "nan",
    "9" * 5000,
    "None",
    "1d",
    "0d0",
]
ODD += ["999999999d999999999", "1 (3)", "1/0", "\0", "{x}", [], {}, [[]], [None], {"": {}}, {"name": []}]
PIECES = [
    *';,\t"\r\n:()%/+-= ',
    "9" * 5000,
    "999999999",
    "²",
    "٣",
    "STR",
    "HP",
    "DEX 0",
    "1D",
    "d0",
    "name",
    "[",
    "{",
    "\n\n",
]
STAT_BLOCK = (
    "Ferryman, age 51\nSTR 60 CON 50 SIZ 70 DEX 55 INT 50\n"
    "APP 40 POW 45 EDU 30 SAN 45 HP 12\nDB: +1D4 Build: 1 Move: 7\n"
    "Attacks per round: 1\nBrawl 45% (22/9), damage 1D3 + DB\nOar 30% (15/6), damage 1D8\nDodge 27% (13/5)\n"
    "Armor: 1-point coat\nSkills: Listen 40%, Pilot (Boat) 70%, Swim 55%.\nSanity loss: 0/1D4\n"
)
DHOLES_HOUSE = {
    "Investigator": {
        "Header": {"Title": "Investigator Export: Character Sheet", "GameVersion": "7th Edition"},
        "PersonalDetails": {"Name": "Ferryman", "Occupation": "Sailor", "Age": "51", "Portrait": ""},
        "Characteristics": {"STR": "60", "DEX": "55", "CON": "50", "Move": "7", "Luck": "40", "Sanity": "45"}
        | {
            "SanityStart": "50",
            "HitPts": "10",
            "HitPtsMax": "12",
            "MagicPts": "9",
            "DamageBonus": "None",
            "Build": "0",
        },
        "Skills": {"Skill": [{"name": "Listen", "value": "40"}, {"name": "Pilot", "subskill": "Boat", "value": "70"}]},
        "Weapons": {
            "weapon": {"name": "Flare gun", "skillname": "Handgun", "regular": "20", "damage": "1D10+db"}
            | {"range": "10 yards", "attacks": "1 (3)", "ammo": "1", "malf": "100"}
        },
        "Backstory": {"description": "Stooped"},
        "Possessions": {"item": {"description": "Lantern"}},
        "Cash": {"spending": "2", "cash": "10"},
    }
}


def used(read):
    """What is accepted must also show, and be stored."""
    try:
        source = read()
    except Refused as refusal:
        assert ENGLISH.say(refusal.reason)
        return
    world = source.world()
    for character in source.characters:
        system(character.system).sheet(world, character.id)
        json.dumps(plain(character), allow_nan=False)
    assert all(map(ENGLISH.say, source.warnings()))


@st.composite
def mutated(draw, documents):
    document = plain(draw(st.sampled_from(documents)))
    for _ in range(draw(st.integers(1, 3))):
        places, waiting = [], [document]
        for node in waiting:
            keys = list(node) if isinstance(node, dict) else range(len(node))
            places += [(node, key) for key in keys]
            waiting += [node[key] for key in keys if isinstance(node[key], dict | list)]
        node, key = draw(st.sampled_from(places))
        node[key] = plain(draw(st.sampled_from(ODD)))
    return json.dumps(document)


@st.composite
def spliced(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(st.sampled_from(PIECES)) + text[at + draw(st.integers(0, 6)) :]
    return text


def test_the_seeds_themselves_are_read():
    for text in (STAT_BLOCK, json.dumps(DHOLES_HOUSE)):
        assert read_text(text).characters[0].values.strength == 60


RECORDS = {
    "campaign_records": {
        "registers": [{"system": "step", "topic": "attributes", "names": ["Foi"]}],
        "switches": {"a": True},
    }
}
FILES = [*map(member, CAST), *plain(cast().characters), member("step", **RECORDS)]


@pytest.mark.parametrize(
    "texts",
    [
        mutated(FILES),
        mutated([DHOLES_HOUSE]),
        spliced(STAT_BLOCK),
        spliced(b"".join(roster(cast().characters)).decode("utf-8-sig")),
    ],
    ids=["character file", "dholes house", "stat block", "roster"],
)
@QUICK
@given(data=st.data())
def test_damaged_text_is_read_or_refused(texts, data):
    text = data.draw(texts)
    used(lambda: read_text(text))


@QUICK
@given(st.binary(max_size=40))
def test_any_bytes_are_decoded_or_refused(data):
    used(lambda: read_text(json_files.decode(Path("a.txt"), data).text))


@pytest.fixture(scope="module")
def pdf():
    return printed(cast("budget").world(), 1)


@pytest.fixture(scope="module")
def forms():
    return {each: pdf_fields.read_fields(printed(cast(each).world(), 1)) for each in CAST}


@settings(QUICK, max_examples=20)
@given(data=st.data())
def test_a_damaged_pdf_is_read_or_refused(pdf, tmp_path, data):
    at, junk = data.draw(st.integers(9, len(pdf))), data.draw(st.binary(max_size=8))
    used(lambda: read_sheets(tmp_path, pdf[:at] + junk + pdf[at + data.draw(st.sampled_from([0, 8, 10**6])) :]))


@QUICK
@given(data=st.data())
def test_any_entry_and_any_hidden_record_are_read_or_refused(forms, tmp_path, monkeypatch, data):
    fields = dict(forms[data.draw(st.sampled_from(list(CAST)))])
    if data.draw(st.booleans()):
        fields["1:paravent"] = data.draw(mutated([json.loads(fields["1:paravent"])]))
    for key in data.draw(st.lists(st.sampled_from([key for key in fields if key != "1:paravent"]), max_size=4)):
        fields[key] = str(data.draw(st.sampled_from(ODD)))
    monkeypatch.setattr("paravent.database.exchange.filled_sheets.read_fields", lambda _: fields)
    used(lambda: read_sheets(tmp_path, b""))


def with_values(count, make):
    writer = PdfWriter()
    writer.add_blank_page(9, 9)
    values = (writer._add_object(make()) for _ in range(count))
    fields = [DictionaryObject({NameObject("/T"): TextStringObject("a"), NameObject("/V"): each}) for each in values]
    writer.root_object[NameObject("/AcroForm")] = DictionaryObject({NameObject("/Fields"): ArrayObject(fields)})
    file = BytesIO()
    writer.write(file)
    return file.getvalue()


def stream(data, **entries):
    made = StreamObject()
    made._data = data
    made.update({NameObject(f"/{key}"): value for key, value in entries.items()})
    return made


@pytest.mark.parametrize(("count", "megabytes"), [(1, 20), (40, 2)])
def test_a_pdf_that_unpacks_without_end_is_refused(count, megabytes):
    packed = zlib.compress(b" " * megabytes * 2**20)
    with pytest.raises(Refused, match="too large"):
        pdf_fields.read_fields(with_values(count, lambda: stream(packed, Filter=NameObject("/FlateDecode"))))


def test_a_pdf_starts_no_program_and_reads_no_other_file(tmp_path, monkeypatch):
    (tmp_path / "private").write_text("private")
    started = []
    monkeypatch.setattr("subprocess.Popen", lambda *args, **_: started.append(args))
    outside = with_values(1, lambda: stream(b"", F=TextStringObject(str(tmp_path / "private"))))
    assert pdf_fields.read_fields(outside) == {"a": ""}
    with suppress(Refused):
        pdf_fields.read_fields(with_values(1, lambda: stream(b"x", Filter=NameObject("/JBIG2Decode"))))
    assert not started


def test_a_pdf_past_its_limits_or_locked_is_refused(pdf, monkeypatch):
    restricted = PdfWriter(clone_from=BytesIO(pdf))
    restricted.encrypt("", "owner")
    restricted.write(file := BytesIO())
    assert pdf_fields.read_fields(file.getvalue()) == pdf_fields.read_fields(pdf)
    locked = PdfWriter(clone_from=BytesIO(pdf))
    locked.encrypt("word")
    locked.write(file := BytesIO())
    with pytest.raises(Refused, match="password"):
        pdf_fields.read_fields(file.getvalue())
    for limit, value in (("MOST_PAGES", 0), ("MOST_FIELDS", 10), ("SECONDS", -99)):
        with monkeypatch.context() as patch, pytest.raises(Refused, match="too large"):
            patch.setattr(pdf_fields, limit, value)
            pdf_fields.read_fields(pdf)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"system": "pool", "notes": "x" * 1_000_001}), "notes: this text is longer"),
        (json.dumps([{"system": "pool"}] * 20_001), "more than 20000 characters"),
        ("[" + "0," * 12_000_001 + "0]", "more than 12000000 values"),
        (STAT_BLOCK * 5000, "longer than 1000000 letters"),
        (STAT_BLOCK.replace("HP 12", "HP " + "9" * 5000), "more than 100 digits"),
    ],
    ids=["text", "characters", "values", "stat blocks", "digits"],
)
def test_a_file_past_the_limits_is_refused(tmp_path, text, cause):
    (tmp_path / "big.txt").write_text(text, "utf-8")
    with pytest.raises(Refused, match=cause):
        read_source(tmp_path / "big.txt")
