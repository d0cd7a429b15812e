import json
import re
from pathlib import Path

from paravent.database.scripts.replay import play
from paravent.database.scripts.script import read_script

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
PAGES = (*ROOT.glob("*.md"), *DOCS.rglob("*.md"))
TOPS = ("paravent", "tests", "bundle", "benchmarks", "examples")
MENU_PATH = re.compile(r"\*(\w+ › [^*]+)\*")


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for name, anchor in links(page):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def test_the_index_lists_every_page():
    listed = {(DOCS / name).resolve() for name, _ in links(DOCS / "README.md")}
    assert {page.resolve() for page in DOCS.rglob("*.md")} - listed == {(DOCS / "README.md").resolve()}


def test_every_picture_is_shown():
    shown = {Path(name).name for page in PAGES for name, _ in links(page)}
    assert {picture.name for picture in DOCS.glob("pictures/*.png")} <= shown


def test_the_source_files_that_pages_name_exist():
    sources = [f"/{path.relative_to(ROOT).as_posix()}" for top in TOPS for path in (ROOT / top).rglob("*.py")]
    sources += [f"/{path.name}" for path in ROOT.glob("*.py")]
    named = {name for page in PAGES for name in re.findall(r"`(\w[\w/]*\.py)`", page.read_text(encoding="utf-8"))}
    assert named
    assert [name for name in named if not any(source.endswith(f"/{name}") for source in sources)] == []


def test_the_documented_commands_run():
    page = (DOCS / "reference/commands.md").read_text(encoding="utf-8")
    steps = [json.loads(block) for block in re.findall(r"```json\n(.*?)```", page, re.DOTALL)]
    garance = {"system": "pool", "name": "Garance", "weapons": ["sword", "pistol"]}
    world = play(read_script({"characters": [garance], "steps": steps}, "doc")).world
    assert [weapon.bonus for weapon in world.character(1).weapons] == [5, 5]


def test_the_menu_entries_that_pages_name_exist():
    catalogues = (ROOT / "paravent/resources/translations/fr").glob("*.json")
    entries = [json.loads(path.read_bytes()) for path in catalogues if path.stem != "retired"]
    labels = {words.partition("##")[0].rstrip("…") for each in entries for pair in each.items() for words in pair}
    paths = [path for page in PAGES for path in re.findall(MENU_PATH, page.read_text(encoding="utf-8"))]
    assert paths
    assert {" ".join(label.split()).rstrip("…") for path in paths for label in path.split("›")} - labels == set()
