from copy import deepcopy
from dataclasses import replace

from bot.board import Button, MineTotal, Source
from bot.player.knowledge import Knowledge
from bot.player.moves import Flagging
from bot.player.planner import propose, saved_for_last
from bot.player.sent import SentClicks
from bot.solver import Effort
from bot.vision.observation import Observation
from tests.support.planner_table import chord, dig, first_sight, flag, setup_for

ONE_TWO_ONE = """
    ###
    121
"""
CORNER_MINE = """
    ####
    1###
    #1##
    11##
    ..##
"""


class Table:
    """A position, with all that the planner is given."""

    def __init__(self, text, **options):
        self.setup, self.seen = setup_for(text, **options), first_sight(text)
        grid = self.setup.calibration.grid
        self.known = Knowledge(grid.columns, grid.rows, self.setup.total)
        self.known.learn(self.seen.opened, self.seen.numbers)
        self.known.deduce(Effort.COUNTING)
        self.sent = SentClicks(self.known, self.setup.burst)
        self.sent.believe_flags(self.seen.flags)
        self.sent.expect_floods(0)

    def propose(self, **seen):
        return propose(self.setup, self.known, self.sent, replace(self.seen, **seen))

    def send(self):
        for action in (actions := self.propose()):
            self.sent.book(action, 0)
        return actions


def test_a_proposal_changes_nothing_until_it_is_booked():
    table = Table(ONE_TWO_ONE)
    assert table.propose() == table.propose() == table.send() == (dig(1, 0),)
    assert table.propose() == ()


def test_a_burst_is_cut_short_and_the_rest_follows():
    table = Table(CORNER_MINE, burst=2)
    first, second = table.send(), table.send()
    assert len(first) == len(second) == 2 and not set(first) & set(second)


def test_tiles_beside_a_blank_are_left_to_its_flood():
    table = Table(CORNER_MINE)
    assert {(2, 3), (2, 4)} <= table.known.to_dig
    assert not {(2, 3), (2, 4)} & {action.tile for action in table.propose()}


def test_the_tile_with_the_most_unsettled_neighbours_goes_first():
    table = Table(CORNER_MINE)
    counts = [len(table.known.unsettled_around(action.tile)) for action in table.propose()]
    assert counts == sorted(counts, reverse=True) and counts[0] > counts[-1]


def test_a_tile_under_a_tooltip_is_not_clicked():
    assert Table(ONE_TWO_ONE).propose(unclickable={(1, 0)}) == ()


def test_a_wrong_flag_is_taken_off_before_the_dig():
    assert Table("#F#\n121").propose() == (flag(1, 0), dig(1, 0))


def test_a_chord_is_used_where_it_saves_clicks():
    assert Table(CORNER_MINE, flagging=Flagging.CHORD).propose()[:2] == (flag(0, 2), chord(1, 2))


def test_no_chord_is_made_beside_a_wrong_flag_even_once_that_is_taken_off():
    table = Table(CORNER_MINE.replace("1###", "1#F#"), flagging=Flagging.CHORD)
    assert chord(1, 2) not in table.propose()


def test_where_a_dig_can_chord_a_tile_beside_a_doubtful_flag_waits_for_rest():
    table = Table("#F#\n###\n121", behaviour={"chord_button": Button.DIG})
    assert table.propose() == ()
    assert table.propose(at_rest=True) == (dig(1, 1),)


def test_a_dug_tile_is_chorded_at_once_with_the_proved_mines_beside_it_flagged():
    actions = Table(CORNER_MINE, flagging=Flagging.AUTO, burst=20).propose()
    assert actions.index(flag(0, 2)) < actions.index(chord(1, 1))
    assert dig(1, 1) not in actions  # The chord's left button digs it.


def blind_chords(table, **seen):
    chorded = {tile for tile, button in table.propose(**seen) if button is Button.CHORD}
    return chorded - table.known.numbers.keys()


def test_a_tile_is_chorded_blind_once_and_its_number_says_whether_that_worked():
    table = Table(CORNER_MINE, flagging=Flagging.AUTO, burst=20)
    table.send()
    assert not blind_chords(table)
    for number, has_worked in (2, False), (1, True):
        sent = deepcopy(table.sent)
        sent.observe(Observation(1, numbers={(1, 1): number}))
        assert ((2, 0) in sent.pending) == has_worked


def test_nothing_is_chorded_blind_while_a_flag_is_not_ours_or_after_any_doubt():
    def table(text=CORNER_MINE):
        return Table(text, flagging=Flagging.AUTO)

    assert blind_chords(table())
    assert not blind_chords(table(CORNER_MINE.replace("..##", "..#F")))
    assert not blind_chords(table(), flags={(3, 0)})
    doubting = table()
    doubting.sent.book(flag(0, 2), 0)
    doubting.sent.lose_sight()
    assert not blind_chords(doubting)


def test_where_clicks_are_slow_the_bot_only_digs():
    table = Table(CORNER_MINE, flagging=Flagging.AUTO)
    for time in (0, 0.4):
        table.sent.click_timer.add_frame(time)
    assert table.propose() == Table(CORNER_MINE, flagging=Flagging.NONE).propose() != ()


def test_no_flag_is_planted_when_the_next_click_may_win():
    table = Table(CORNER_MINE, flagging=Flagging.AUTO, total=MineTotal(3, Source.COUNTER))
    assert {button for _, button in table.propose()} == {Button.DIG}


def test_the_tile_saved_for_last_is_dug_before_a_guess_even_while_tiles_fly():
    stuck = "##\n11\n..\n11\n1#\n1#"
    table = Table(stuck, total=MineTotal(2, Source.USER), flagging=Flagging.AUTO)
    assert saved_for_last(table.setup, table.known, table.sent) == (1, 5)
    assert table.propose(at_rest=False) == (dig(1, 5),)
