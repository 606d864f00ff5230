import re

from tests.support.running import ROOT, bot

EXAMPLE = re.compile(r"```console\n\$ printf '(.*?)' \| minesweeper-bot (.*?)\n(.*?)```", re.DOTALL)


def test_the_manual_shows_what_the_coach_prints():
    examples = EXAMPLE.findall((ROOT / "docs" / "coach.md").read_text(encoding="utf-8"))
    assert len(examples) == 2
    for board, arguments, shown in examples:
        done = bot(*arguments.split(), typed=board.replace(r"\n", "\n"))
        assert done.stdout.split() == shown.split()
