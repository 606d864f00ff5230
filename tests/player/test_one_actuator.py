import ast
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SENDING = {"click", "move", "press_key"}
MAY_SEND = ("bot/player/actuator.py", "bot/desktop/", "bot/practice/")


def sends_input(source):
    """Whether it calls a monitor or a desktop to do so. Calls to the actuator do not count."""
    return any(
        isinstance(node, ast.Call)
        and isinstance(node.func, ast.Attribute)
        and node.func.attr in SENDING
        and "actuator" not in ast.unparse(node.func.value)
        for node in ast.walk(ast.parse(source))
    )


def test_only_the_actuator_sends_input():
    senders = [
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "bot").rglob("*.py")
        if sends_input(path.read_text(encoding="utf-8"))
    ]
    assert MAY_SEND[0] in senders
    assert [name for name in senders if not name.startswith(MAY_SEND)] == []
