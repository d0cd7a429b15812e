import tracemalloc
from io import BytesIO
from random import Random

import pytest
from PIL import Image

from paravent.database.exchange import json_files, roster_lines
from paravent.database.exchange.recognising import read_source
from paravent.database.exchange.transfers import export_characters, write_source
from paravent.database.file.limits import MEGABYTE
from paravent.database.session import Session
from paravent.database.store import create_campaign, digest
from paravent.rules.core.state.entities import Campaign
from paravent.rules.core.systems.registry import system
from paravent.rules.core.words.errors import Refused
from tests.harm import no_room, no_temporary_folder


def portrait(seed):
    Image.frombytes("L", (400, 400), Random(seed).randbytes(160_000)).save(file := BytesIO(), "JPEG", quality=95)
    return file.getvalue()


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """Nine megabytes of portraits, and three of notes."""
    pictures, kind = {digest(each): each for each in map(portrait, range(60))}, system("pool").character_type
    people = [
        kind(id=id, system="pool", name=f"Extra {id}", portrait=key, notes=f"é{id}\n" * 12_000)
        for id, key in enumerate(pictures, 1)
    ]
    create_campaign(path := tmp_path_factory.mktemp("crowd") / "crowd.paravent", [Campaign(), *people], pictures)
    return path


@pytest.mark.parametrize("suffix", [".json", ".csv", ".paravent"])
def test_an_export_holds_neither_all_portraits_nor_all_sheets_and_loses_none(crowd, tmp_path, suffix):
    with Session(crowd) as session:
        export_characters(session, tmp_path / f"warm{suffix}", [1])
        tracemalloc.start()
        try:
            export_characters(session, path := tmp_path / f"all{suffix}")
            kept, peak = tracemalloc.get_traced_memory()
        finally:
            tracemalloc.stop()
    assert kept < MEGABYTE and peak < 5 * MEGABYTE
    found, stored = read_source(path), read_source(crowd)
    assert [each.notes.strip() for each in found.characters] == [each.notes.strip() for each in stored.characters]
    assert found.pictures == ({} if suffix == ".csv" else stored.pictures)


@pytest.mark.parametrize("items", [[], [{}], [{"a": [1, {"b": "é\n\u2028"}], "c": []}, {"d": 1.5}]])
def test_a_list_written_an_item_at_a_time_has_the_same_bytes(items):
    assert b"".join(json_files.encode_list(items)) == json_files.encode(items)


@pytest.mark.parametrize(
    ("name", "module", "limit"),
    [
        ("old.json", json_files, "LARGEST_FILE"),
        ("old.json", json_files, "MOST_STEP_VALUES"),
        ("old.csv", roster_lines, "MOST_CELLS"),
        ("old.csv", roster_lines, "MOST_LINES"),
    ],
)
def test_an_export_that_passes_a_limit_on_the_way_leaves_the_old_file(
    crowd, tmp_path, monkeypatch, name, module, limit
):
    (path := tmp_path / name).write_text("old")
    monkeypatch.setattr(module, limit, 200)
    with pytest.raises(Refused, match="could not read it back"):
        write_source(read_source(crowd), path)
    assert (path.read_text(), list(tmp_path.glob(".paravent-*"))) == ("old", [])


def test_an_export_without_room_for_its_temporary_files_says_so(crowd):
    with pytest.raises(Refused, match="disk is full"), no_room(MEGABYTE):
        read_source(crowd, to_export=True)
    with pytest.raises(Refused, match="disk is probably full"), no_temporary_folder():
        read_source(crowd, to_export=True)
