"""Prints each measure as a ratio, with its target, as a Markdown table."""

import json
import os
import platform
import sys
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from tempfile import TemporaryDirectory

import benchmarks.parts

MONITORS = [
    {"name": "GM", "x": 0, "y": 0, "width": 1920, "height": 1080},
    {"name": "Table", "x": 1920, "y": 0, "width": 1920, "height": 1080},
]


def main() -> None:
    parts = [module.name for module in iter_modules(benchmarks.parts.__path__)]
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Measure | Paravent | Against | Ratio | Target | |\n|---|--:|--:|--:|--:|---|")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "monitors.json").write_text(json.dumps({"screens": MONITORS}))
        os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={folder / 'monitors.json'}"
        os.environ["PARAVENT_HOME"] = name
        for part in sys.argv[1:] or parts:
            import_module(f"benchmarks.parts.{part}").measure(folder)


if __name__ == "__main__":
    main()
