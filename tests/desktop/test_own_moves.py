from bot.desktop.own_moves import OwnMoves


def through(*places, rounding=0):
    moves = OwnMoves(places[0], rounding)
    for place in places[1:]:
        moves.add(place)
    return moves


def test_a_system_that_does_not_round_must_report_a_place_to_the_pixel():
    assert through((0, 0), (50, 0)).explain_position((50, 0))
    assert not through((0, 0), (50, 0)).explain_position((51, 0))


def test_late_positions_may_repeat_or_skip_places_but_never_go_back():
    moves = through((0, 0), (10, 0), (20, 0), (30, 0), rounding=1)
    assert all(map(moves.explain_position, [(0, 0), (0, 0), (21, 0), (30, 0)]))
    assert not moves.explain_position((10, 0))


def test_rounding_does_not_hide_a_slow_drift():
    moves = through((0, 0), rounding=1)
    assert [moves.explain_position((x, 0)) for x in (1, 2)] == [True, False]


def test_moves_that_are_heard_may_repeat_but_neither_skip_nor_go_back():
    def explained(*xs):
        moves = through((0, 0), (10, 0), (20, 0), (30, 0))
        return [moves.explain_move((x, 0)) for x in xs]

    assert explained(10, 10, 20, 30, 30) == [True] * 5
    assert explained(10, 30) == [True, False]
    assert explained(10, 20, 10, 30) == [True, True, False, True]
