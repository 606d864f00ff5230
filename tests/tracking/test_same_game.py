import pytest

from bot.board import Board, Edge, MineTotal, Source, State
from bot.tracking.same_game import Continuity, KnownGame, continuity

GOES_ON, ENDED, NEW_GAME, OTHER_GRID = Continuity
HALF = "...1## ...2## 1111## ######"


def game(rows, state="playing", cut=()):
    board = Board(tuple(rows.split()), MineTotal(4, Source.COUNTER), frozenset(cut))
    return KnownGame(board, State(state))


FRESH = game("###### ###### ###### ######", "fresh")
LOST = game("...1*# ...2## 1111## ######", "lost")
CASES = {
    "nothing has changed": (game(HALF), game(HALF), GOES_ON),
    "a move and a flag": (game(HALF), game("...1F# ...22# 1111## ######"), GOES_ON),
    "the first click": (FRESH, game(HALF), GOES_ON),
    "still fresh": (FRESH, FRESH, GOES_ON),
    "one digit is misread": (game(HALF), game("...1## ...3## 1111## ######"), GOES_ON),
    "an undo of a third": (game(HALF), game("...1## ...2## ###### ######"), GOES_ON),
    "much is unreadable": (game(HALF), game("????## ????## 11??## ######"), GOES_ON),
    "a restart": (game(HALF), FRESH, NEW_GAME),
    "a restart before any tile was read": (KnownGame(FRESH.board, State.PLAYING), FRESH, NEW_GAME),
    "a restart and a click elsewhere": (game(HALF), game("####1. ####1. ###21. ###1.."), NEW_GAME),
    "a restart and the same click": (game(HALF), game("..1### ..2### 112### ######"), NEW_GAME),
    "a loss": (game(HALF), LOST, ENDED),
    "further mines go off": (LOST, game("...1*# ...2*# 1?11## #*####", "lost"), ENDED),
    "the loss of another game": (game(HALF), game("#*#1.. ###1.. #211.. #1....", "lost"), NEW_GAME),
    "another loss follows": (LOST, game("#*#1.. ###1.. #211.. #1....", "lost"), NEW_GAME),
    "confetti hides the mine": (LOST, game("...1?# ...2## 1111## ######"), ENDED),
    "play after a loss": (LOST, game(HALF), NEW_GAME),
    "a win whose digits fade": (game(HALF), game("....#. ....#. ...... .#...#", "won"), ENDED),
    "a win under a green window": (game(HALF), game("###.#. ###.#. ###... .#...#", "won"), ENDED),
    "the win of another game": (game(HALF), game("#.#... .#.... ..#... ......", "won"), NEW_GAME),
    "another level": (game(HALF), game("...1# ...2# 1111# #####"), OTHER_GRID),
    "two crops": (game(HALF, cut=[Edge.TOP]), game(HALF, cut=[Edge.TOP]), NEW_GAME),
}


@pytest.mark.parametrize("case", CASES)
def test_what_has_become_of_a_game(case):
    earlier, later, expected = CASES[case]
    assert continuity(earlier, later) is expected
