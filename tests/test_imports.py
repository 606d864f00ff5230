"""Imports run one way: from the command line down to plain values."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
VALUES = {"bot.board", "bot.errors"}
TRACKING_AND_BELOW = VALUES | {
    *("calibration", "bot.solver", "bot.vision", "bot.looks", "bot.desktop.ports", "bot.tracking")
}
PLAYER_AND_BELOW = TRACKING_AND_BELOW | {"bot.player"}
MAY_IMPORT = {
    "calibration": set(),
    "bot.errors": set(),
    "bot.text": VALUES | {"bot.solver"},
    "bot.board": {"bot.errors", "bot.text.parsing", "bot.arrays", "bot.notebook"},
    "bot.arrays": VALUES,
    "bot.notebook": VALUES | {"bot.solver", "bot.coach.phrases"},
    "bot.solver": VALUES | {"bot.notebook"},
    "bot.vision": VALUES | {"calibration", "bot.solver.analysis", "bot.solver.totals"},
    "bot.looks": VALUES | {"calibration", "bot.solver.totals", "bot.vision"},
    "bot.tracking": TRACKING_AND_BELOW,
    "bot.player": TRACKING_AND_BELOW,
    "bot.desktop": VALUES | {"calibration"},
    "bot.practice": VALUES | {"calibration", "bot.solver", "bot.desktop.ports"},
    "bot.recording": PLAYER_AND_BELOW,
    "bot.coach": PLAYER_AND_BELOW | {"bot.text", "bot.recording"},
    "bot.study": PLAYER_AND_BELOW
    | {"bot.text", "bot.recording", "bot.coach", "bot.practice.rules", "bot.practice.web"},
    "bot.overlay": VALUES | {"calibration", "bot.coach", "bot.desktop"},
    "bot.gym": VALUES | {"bot.arrays", "bot.practice.rules"},
    "bot.cli": {"calibration", "bot"},
    "bot.__main__": {"bot.cli"},
    "bot.__init__": VALUES
    | {"calibration", "bot.solver", "bot.looks", "bot.coach", "bot.practice.rules"},
}
ONLY_IMPORTER = {
    **dict.fromkeys(("mss", "pyautogui", "pynput", "Xlib"), "bot.desktop"),
    "gymnasium": "bot.gym",
    "PySide6": "bot.overlay",
    **dict.fromkeys(("typer", "rich"), "bot.cli"),
    **dict.fromkeys(("tests", "benchmarks"), "nobody"),
}
IN_ANOTHER_PROCESS = {("bot.overlay.qt_window", "Xlib")}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path
    for package in ("bot", "calibration")
    for path in sorted((ROOT / package).rglob("*.py"))
}
LOOK_HOMES = ("calibration", "bot.vision", "bot.looks")
LOOKS = {path.parent.name for path in ROOT.glob("bot/vision/*/__init__.py")}
SYSTEMS = {path.parent.name for path in ROOT.glob("bot/desktop/*/__init__.py")}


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
        return ONLY_IMPORTER.get(top, layer) == layer or (module, top) in IN_ANOTHER_PROCESS

    return [name for name in imported_by(source) if not is_allowed(name)]


def is_of_look(name, look):
    return any(is_within(name, f"{home}.{look}") for home in LOOK_HOMES)


def imports_of_a_look(module, source):
    """Only a look itself, the list of looks and the practice game may name a look's modules."""
    if module == "bot.looks.__init__" or is_within(module, "bot.practice"):
        return []
    others = [look for look in LOOKS if not is_of_look(module, look)]
    return [name for name in imported_by(source) if any(is_of_look(name, it) for it in others)]


def pixel_work_in_the_player(module, source):
    """The player hands frames on to a reader, and never looks into them."""
    return [
        name
        for name in imported_by(source)
        if is_within(module, "bot.player")
        and (
            {"numpy", "PIL", "palette"} & {*name.split(".")}
            or (is_within(name, "calibration.pixels") and not name.endswith((".Frame", ".Pixels")))
        )
    ]


def imports_of_a_system(module, source):
    """A system is loaded by name once it has been chosen, so nothing else imports it."""
    folders = [f"bot.desktop.{system}" for system in SYSTEMS]
    others = [folder for folder in folders if not is_within(module, folder)]
    return [name for name in imported_by(source) if any(is_within(name, it) for it in others)]


@pytest.mark.parametrize(
    "rule", [wrong_imports, imports_of_a_look, pixel_work_in_the_player, imports_of_a_system]
)
def test_every_module_keeps_the_rule(rule):
    wrong = {
        module: names
        for module, path in SOURCES.items()
        if (names := rule(module, path.read_text(encoding="utf-8")))
    }
    assert SOURCES and not wrong


@pytest.mark.parametrize(
    ("rule", "module", "source"),
    [
        (wrong_imports, "calibration.profile", "from bot.board import Board"),
        (wrong_imports, "bot.solver.odds", "def late():\n    from bot import vision"),
        (wrong_imports, "bot.player.session", "from bot.practice.referee import Referee"),
        (wrong_imports, "bot.desktop.checks", "from bot.looks import read_picture"),
        (wrong_imports, "bot.tracking.search", "from bot.player.events import Event"),
        (wrong_imports, "bot.cli.play", "import pyautogui"),
        (imports_of_a_look, "bot.cli.read", "from bot.vision.google.saved import read_saved"),
        (imports_of_a_look, "calibration.profile", "from calibration import google"),
        (imports_of_a_look, "bot.looks.look", "from bot.looks.google import Google"),
        (imports_of_a_look, "bot.vision.classic.reader", "import calibration.google.grounds"),
        (pixel_work_in_the_player, "bot.player.loop", "import numpy as np"),
        (pixel_work_in_the_player, "bot.player.loop", "from PIL import Image"),
        (pixel_work_in_the_player, "bot.player.loop", "from calibration.google import palette"),
        (pixel_work_in_the_player, "bot.player.loop", "from calibration.pixels import to_rgb"),
        (imports_of_a_system, "bot.desktop.choice", "from bot.desktop.x11.system import X11"),
        (imports_of_a_system, "bot.desktop.macos.system", "from bot.desktop import windows"),
    ],
)
def test_an_import_that_breaks_a_rule_is_caught(rule, module, source):
    assert rule(module, source)
