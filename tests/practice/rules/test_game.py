from bot.board import GOOGLE_LEVELS, Board, Level, State, Tile
from bot.practice.rules.game import Dealer, Minefield
from tests.support.solution import solution_of

LAYOUT = Board.parse("""
    *###*
    #####
    #####
    ####*
""")


def new_game(layout=LAYOUT):
    mines = frozenset(layout.find(Tile.MINE))
    return Minefield(Level(layout.columns, layout.rows, len(mines)), lambda first: mines)


def opened_game():
    game = new_game()
    game.dig((0, 3))
    return game


def test_a_blank_floods_up_to_the_numbers():
    game = opened_game()
    assert game.board() == Board.parse("""
        #1.1#
        11.1#
        ...1#
        ...1#
    """)
    assert solution_of(game) == Board.parse("""
        *1.1*
        11.11
        ...11
        ...1*
    """)
    assert game.state is State.PLAYING


def test_the_game_is_won_without_flags():
    game = opened_game()
    game.dig((4, 1))
    assert game.state is State.PLAYING
    game.dig((4, 2))
    assert game.state is State.WON


def test_a_mine_ends_the_game():
    game = opened_game()
    assert game.dig((4, 0)) == {(4, 0): Tile.MINE}
    assert (game.state, game.fatal) == (State.LOST, (4, 0))
    assert game.dig((4, 1)) == game.flag((4, 1)) == {}


def test_a_flag_guards_its_tile_until_it_is_taken_off():
    game = opened_game()
    assert game.flag((4, 1)) == {(4, 1): Tile.FLAG}
    assert game.dig((4, 1)) == {}
    assert game.flag((4, 1)) == {(4, 1): Tile.COVERED}


def test_the_first_dig_removes_flags():
    game = new_game()
    game.flag((0, 0))
    game.flag((1, 3))
    game.dig((0, 3))
    assert game.board() == opened_game().board()


def test_a_flood_goes_around_a_flag():
    game = new_game(Board.parse("#*#####"))
    game.dig((0, 0))
    game.flag((3, 0))
    game.dig((6, 0))
    assert game.board() == Board.parse("1##F...")


def test_a_chord_needs_its_flags():
    game = opened_game()
    assert game.chord((3, 1)) == {}
    game.flag((4, 0))
    assert game.chord((3, 1)) == {(4, 1): Tile.ONE, (4, 2): Tile.ONE}


def test_a_chord_trusts_a_wrong_flag():
    game = opened_game()
    game.flag((4, 1))
    game.chord((3, 0))
    assert game.fatal == (4, 0)


def test_a_deal_depends_on_the_seed_and_the_games_number():
    def mines(seed, number):
        return Dealer(seed).deal(GOOGLE_LEVELS["easy"], number, (5, 4))

    assert mines(1, 2) == mines(1, 2)
    assert len({mines(1, 2), mines(2, 1), mines(1, 1)}) == 3
