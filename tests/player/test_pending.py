from bot.player.pending import PendingClicks


def after_digs(count):
    pending = PendingClicks()
    for column in range(count):
        pending.add_dig([(column, 0)], time=0)
    return pending


def test_so_many_clicks_may_be_unshown_and_one_that_shows_vouches_for_those_before():
    pending = after_digs(24)
    assert pending.room == 0
    pending.confirm([(9, 0)], flags=[])
    assert pending.room == 10


def test_a_flag_that_shows_makes_room_too():
    pending = after_digs(23)
    pending.add_flag((0, 1))
    pending.confirm([], flags=[(0, 1)])
    assert pending.room == 24


def test_only_digs_that_the_page_has_got_past_count_as_skipped_and_only_in_time():
    pending = after_digs(3)
    pending.confirm([(1, 0)], flags=[])
    assert pending.skipped(0.5, at_rest=False) == []
    assert pending.skipped(0.5, at_rest=True) == pending.skipped(1, at_rest=False) == [(0, 0)]


def test_a_silent_page_gets_one_retry_at_a_time_and_four_tries_a_tile():
    pending, retried = after_digs(1), []
    for tenths in range(200):
        if tile := pending.tile_to_retry(tenths / 10, at_rest=True):
            pending.add_dig([tile], tenths / 10)
            retried.append(tile)
    assert retried == [(0, 0)] * 3
    assert pending.given_up() == [(0, 0)]


def test_a_flood_takes_no_room_and_is_dug_if_it_stays_away():
    pending = PendingClicks()
    pending.add_flood([(1, 1)], time=0)
    assert (1, 1) in pending and pending.room == 24
    assert pending.skipped(1, at_rest=False) == [(1, 1)]


def test_a_tile_that_a_chord_may_have_opened_vouches_for_nothing_while_others_are_pending():
    pending = after_digs(23)
    pending.add_dig([(0, 1)], time=0, may_be_open=[(0, 1)])
    pending.confirm([(0, 1)], flags=[])
    assert pending.room == 0


def test_once_every_dug_tile_is_open_there_is_room_whatever_opened_last():
    pending = PendingClicks()
    pending.add_flood([(1, 1)], time=0)
    for column in range(24):
        pending.add_dig([(column, 0)], time=0, may_be_open=[(column, 0)])
    pending.confirm([(column, 0) for column in range(24)], flags=[])
    assert pending.room == 0
    pending.confirm([(1, 1)], flags=[])
    assert pending.room == 24
