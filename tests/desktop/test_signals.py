import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest

from bot.desktop.signals import Signals
from bot.errors import StoppedError

BUSY = """
from contextlib import ExitStack
from bot.desktop.signals import Signals
from bot.errors import StoppedError
try:
    Signals(ExitStack())
    print("ready", flush=True)
    {work}
except StoppedError as stop:
    print(stop)
"""


@pytest.fixture
def signals():
    with ExitStack() as cleanup:
        yield Signals(cleanup)


@pytest.mark.skipif(sys.platform == "win32", reason="signals cannot be sent to a process")
@pytest.mark.parametrize("work", ["input()", "while True: pass"])
@pytest.mark.parametrize(
    ("number", "name"), [(signal.SIGINT, "Ctrl-C"), (signal.SIGTERM, "SIGTERM")]
)
def test_a_signal_ends_a_prompt_or_a_computation(work, number, name):
    command = [sys.executable, "-c", BUSY.format(work=work)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as bot:
        try:
            bot.stdout.readline()
            time.sleep(0.1)  # Let it get into the work.
            bot.send_signal(number)
            bot.wait(timeout=20)
        finally:
            bot.kill()
        assert bot.stdout.read() == f"Stopped by {name}.\n"


def test_one_signal_waits_for_the_end_of_a_click_but_two_do_not(signals):
    survived = 0
    with pytest.raises(StoppedError), signals.held_back():
        for _ in range(2):
            signal.raise_signal(signal.SIGINT)
            survived += 1
    assert survived == 1


def test_a_signal_that_was_held_back_is_raised_afterwards_and_for_good(signals):
    with pytest.raises(StoppedError), signals.held_back():
        signal.raise_signal(signal.SIGTERM)
    with pytest.raises(StoppedError):
        signals.check()


def test_the_old_handlers_come_back():
    before = signal.getsignal(signal.SIGINT)
    with ExitStack() as cleanup:
        Signals(cleanup)
    assert signal.getsignal(signal.SIGINT) is before
