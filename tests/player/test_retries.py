import pytest

from bot.player.moves import Decision, Outcome
from bot.player.retries import PointerUnseenError, RetryLimit
from calibration.errors import NoBoardError


def tries_allowed(opened_counts, outcome=Outcome.DISTURBED, *, seconds_a_try=0.1):
    limit = RetryLimit()
    for tries, opened in enumerate(opened_counts):
        try:
            limit.count(
                Decision(outcome=outcome), opened, tries * seconds_a_try, pointer_proved=True
            )
        except NoBoardError:
            return tries
    return None


def test_eight_tries_without_progress_are_allowed():
    assert tries_allowed([30] * 20) == 8


def test_slow_tries_are_given_up_sooner():
    assert tries_allowed([30] * 20, seconds_a_try=4) == 2


def test_progress_starts_the_count_again():
    assert tries_allowed(range(1, 100)) is None


def test_two_alternating_readings_are_no_progress():
    assert tries_allowed([31, 30] * 50) == 8


def test_a_pointer_that_never_showed_is_the_machines_fault_at_the_second_try():
    limit, unseen = RetryLimit(), Decision(outcome=Outcome.POINTER_UNSEEN)
    limit.count(unseen, 0, 0, pointer_proved=False)
    with pytest.raises(PointerUnseenError):
        limit.count(unseen, 0, 1, pointer_proved=False)
