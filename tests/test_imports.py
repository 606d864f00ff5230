"""Imports run one way: from the command line down to plain values."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
VALUES = {"bot.board", "bot.errors"}
MAY_IMPORT = {
    "calibration": set(),
    "bot.errors": set(),
    "bot.text": {"bot.errors"},
    "bot.board": {"bot.errors", "bot.text"},
    "bot.solver": VALUES,
    "bot.vision": VALUES | {"calibration"},
    "bot.looks": VALUES | {"calibration", "bot.vision"},
    "bot.player": VALUES | {"calibration", "bot.solver", "bot.vision", "bot.looks"},
    "bot.desktop": VALUES | {"calibration", "bot.vision", "bot.player.ports"},
    "bot.practice": VALUES | {"calibration", "bot.solver", "bot.player.ports"},
    "bot.recording": VALUES
    | {"bot.looks"}
    | {"calibration", "bot.solver", "bot.vision", "bot.player"},
    "bot.coach": VALUES | {"calibration", "bot.text", "bot.solver", "bot.vision", "bot.player"},
    "bot.cli": {"calibration", "bot"},
    "bot.__main__": {"bot.cli"},
    "bot.__init__": VALUES | {"calibration", "bot.solver", "bot.vision"},
}
ONLY_IMPORTER = {
    **dict.fromkeys(("mss", "pyautogui", "pynput", "Xlib"), "bot.desktop"),
    **dict.fromkeys(("typer", "rich"), "bot.cli"),
    **dict.fromkeys(("tests", "benchmarks"), "nobody"),
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for package in ("bot", "calibration")
    for path in sorted((ROOT / package).rglob("*.py"))
}


def is_within(module, package):
    return f"{module}.".startswith(f"{package}.")


def imported_by(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would slip past this check"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def wrong_imports(module, source):
    (layer,) = (layer for layer in MAY_IMPORT if is_within(module, layer))

    def is_allowed(name):
        top = name.partition(".")[0]
        if top in ("bot", "calibration"):
            return any(is_within(name, allowed) for allowed in {layer, *MAY_IMPORT[layer]})
        return ONLY_IMPORTER.get(top, layer) == layer

    return [name for name in imported_by(source) if not is_allowed(name)]


def test_every_module_imports_only_from_below():
    wrong = {
        module: names
        for module, path in SOURCES.items()
        if (names := wrong_imports(module, path.read_text(encoding="utf-8")))
    }
    assert SOURCES and not wrong


@pytest.mark.parametrize(
    ("module", "source"),
    [
        ("calibration.locate", "from bot.board import Board"),
        ("bot.solver.odds", "def late():\n    from bot import vision"),
        ("bot.player.session", "from bot.practice.referee import Referee"),
        ("bot.cli.play", "import pyautogui"),
    ],
)
def test_an_import_the_wrong_way_is_caught(module, source):
    assert wrong_imports(module, source)
