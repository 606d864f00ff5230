import pytest

from bot.board import MineTotal, Source, State
from bot.player.loop import Phase, PlayLoop
from bot.player.moves import Action, Outcome
from bot.vision.observation import Observation, View
from tests.support.planner_table import dig, first_sight, flag, setup_for

FRESH = "#####\n#####\n#####"
FIFTY_FIFTY = "##\n11"
ONE_MINE_LEFT = "1##\n###"


def step(loop, seen):
    decision = loop.decide(seen)
    for action in decision.actions:
        loop.book(action)
    return decision


def taken_over(text, **options):
    """A loop that has proved the pointer, and has yet to see the picture at rest."""
    loop, seen = PlayLoop(setup_for(text, **options)), first_sight(text)
    ((hovered, _),) = step(loop, seen).actions
    assert not step(loop, Observation(0.1, lit={hovered}, flags=seen.flags)).actions
    assert loop.phase is Phase.READING_FLAGS
    return loop


def test_a_fresh_board_is_opened_only_once_the_hovered_tile_lights():
    loop = PlayLoop(setup_for(FRESH, fresh=True))
    assert step(loop, Observation(0)).actions == (Action((4, 2), None),)
    assert step(loop, Observation(0.1, lit={(0, 0)})).actions == ()
    assert step(loop, Observation(0.2, lit={(4, 2)})).actions == (dig(2, 1),)
    assert loop.phase is Phase.PLAYING and loop.pointer_proved


def test_with_no_highlight_a_flag_proves_the_pointer_and_is_taken_off():
    habits = {"hover_lights_tile": False, "first_click_opens_patch": False}
    loop = PlayLoop(setup_for(FRESH, fresh=True, behaviour=habits))
    assert step(loop, Observation(0)).actions == (flag(4, 2),)
    assert step(loop, Observation(0.1, flags={(4, 2)})).actions == (flag(4, 2),)
    assert step(loop, Observation(0.2, at_rest=True)).actions == (dig(4, 2),)


def test_five_hovers_that_light_nothing_end_the_loop():
    loop = PlayLoop(setup_for(FRESH, fresh=True))
    decisions = [step(loop, Observation(second)) for second in range(6)]
    assert len({decision.actions for decision in decisions[:5]}) == 5
    assert decisions[5].outcome is Outcome.POINTER_UNSEEN


@pytest.mark.parametrize(
    ("seen", "outcome"),
    [
        (Observation(1, View.UNCLEAR, at_rest=True), None),
        (Observation(1, View.GONE), Outcome.DISTURBED),
        (Observation(1, ending=State.WON, at_rest=True), Outcome.WON),
        (Observation(1, numbers={(1, 0): 8}, opened=[(1, 0)]), Outcome.CONTRADICTED),
    ],
)
def test_a_safe_tile_is_not_clicked_on_a_frame_that_is_amiss(seen, outcome):
    decision = step(taken_over("###\n121"), seen)
    assert (decision.actions, decision.outcome) == ((), outcome)


def test_a_guess_needs_a_consistent_picture_at_rest():
    loop = taken_over(FIFTY_FIFTY)
    misread = Observation(1, at_rest=True, is_consistent=lambda: False)
    assert step(loop, misread).outcome is Outcome.CONTRADICTED
    assert step(loop, Observation(1)).guess is None
    assert step(loop, Observation(1, at_rest=True)).guess.risk == pytest.approx(0.5)


def test_a_guess_goes_while_tiles_fly_once_the_frontier_is_confirmed():
    loop = taken_over("##\n11\n..")
    step(loop, Observation(1, at_rest=True, unclickable={(0, 0), (1, 0)}))
    assert step(loop, Observation(1, confirms={(0, 1)}.issuperset)).guess is None
    assert step(loop, Observation(1, confirms={(0, 1), (1, 1)}.issuperset)).guess


def test_no_guess_goes_early_while_a_number_is_unread():
    loop = taken_over("###\n1?#")
    step(loop, Observation(1, at_rest=True))
    assert step(loop, Observation(1.1, confirms=lambda _: True)).guess is None


def test_no_guess_is_clicked_through_a_tooltip():
    seen = Observation(1, at_rest=True, unclickable={(0, 0), (1, 0)})
    assert step(taken_over(FIFTY_FIFTY), seen).outcome is Outcome.DISTURBED


def test_an_unread_number_holds_back_the_guess_until_the_loop_gives_up():
    loop = taken_over("###\n1?#")
    assert step(loop, Observation(1, at_rest=True)).outcome is None
    assert step(loop, Observation(2, at_rest=True)).outcome is Outcome.UNREADABLE


@pytest.mark.parametrize("source", Source)
def test_a_total_that_is_only_inferred_makes_a_declared_guess_of_a_safe_tile(source):
    loop = taken_over(ONE_MINE_LEFT, total=MineTotal(1, source))
    decision = step(loop, Observation(1, at_rest=True))
    assert decision.actions[0] in (dig(2, 0), dig(2, 1))
    assert (decision.guess is not None) == (source in (Source.LEVEL, Source.DOUBTED_COUNTER))


def test_a_flag_that_was_not_expected_leads_back_to_proving_the_pointer():
    loop = taken_over("###\n121")
    step(loop, Observation(1, at_rest=True))
    step(loop, Observation(1.2, opened=[(1, 0)], flags={(0, 0)}))
    step(loop, Observation(2, at_rest=True, flags={(0, 0)}))
    assert loop.phase is Phase.PROVING_POINTER
