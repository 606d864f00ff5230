"""Prints the review of every move of each game in a folder, and saves its picture."""

from pathlib import Path

from PIL import Image
from rich.text import Text

from bot.cli.answers import print_answer
from bot.cli.console import messages, print_json, results
from bot.cli.marked_view import marked_view
from bot.coach.painting import stacked
from bot.coach.picture import illustrate, plain_board
from bot.coach.review import Review
from bot.coach.review_words import judgement_panels, review_words
from bot.coach.tally import Tally
from bot.errors import InputError
from bot.study.folder_games import games_in
from bot.study.judged_game import JudgedGame
from calibration.files import OutputFile
from calibration.pixels import to_png

_MOST_DRAWN = 6


def show_games(folder: Path, mines: int | None, png: OutputFile | None, *, as_json: bool) -> None:
    notable: list[tuple[str, Review]] = []
    count = 0
    for count, game in enumerate(games_in(folder, mines, messages.print), 1):
        if as_json:
            print_json(game.as_json())
        else:
            _print_game(count, game)
        notable += ((f"Game {count}, move {at}.", it) for at, it in game.worth_a_look().items())
        del notable[:-_MOST_DRAWN]
    if not count:
        raise InputError(
            f"No move is seen in {folder}. Give two or more positions of one game, "
            "each with the whole board and its header."
        )
    if png and notable:
        png.write(to_png(stacked((_picture(*move) for move in notable), gap=0)))
    elif png:
        messages.print(f"No move is worth a picture, so {png.path} is not written.")


def _print_game(number: int, game: JudgedGame) -> None:
    size = f"{game.board.columns} x {game.board.rows}"
    results.print("\n" * (number > 1), end="")
    results.print(Text(f"Game {number}, {size}, {game.result}: {game.summary()}.", "bold"))
    results.print(Tally.of(game.moves).words())
    for at, move in game.worth_a_look().items():
        verdict, *reasons = review_words(move)
        results.print()
        view = marked_view(move.before.board, judgement_panels(move), dug="dug")
        print_answer([f"Move {at}. {verdict}", *reasons], view)


def _picture(name: str, move: Review) -> Image.Image:
    board, panel = move.before.board, judgement_panels(move)[0]
    return illustrate([panel.after(name)], board, *plain_board(board))
