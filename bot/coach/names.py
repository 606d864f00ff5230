"""What a step's sentence calls its numbers and tiles: in text alone, or beside its drawing."""

from collections.abc import Mapping

from bot.board import Board, Position, Tile
from bot.coach.boards import is_on_board
from bot.coach.groups import colours, shadings
from bot.coach.phrases import listed, place, places
from bot.coach.steps import Step
from bot.solver.rules import Clue, Tiles


class ByPlace:
    """Coordinates. `origins` says how each given tile is known: a word, or a step's number."""

    between_links = " "

    def __init__(self, step: Step, board: Board, origins: Mapping[Position, str]) -> None:
        self.step, self.board, self._origins = step, board, origins
        self._shadings = {it.tiles: it for it in shadings(step)}

    def number(self, clue: Clue) -> str:
        return named_number(clue, self.board)

    def numbers(self) -> str:
        return listed([self.number(clue) for clue in self.step.clues])

    def letter(self, tiles: Tiles) -> str:
        return self._shadings[tiles].letter

    def group(self, tiles: Tiles) -> str:
        """The letter, with what it stands for."""
        return f"{self.letter(tiles)} ({self._places(tiles)})"

    def settled(self, tiles: Tiles) -> str:
        """The step's safe tiles, or its mines."""
        return places(tiles)

    def givens(self) -> str:
        """The start of the sentence, if the step leans on earlier ones."""
        facts = []
        if mines := self.step.given_mines:
            facts.append(f"the mine{'s' * (len(mines) > 1)} at {self._cited(mines)}")
        if safe := self.step.given_safe:
            facts.append(f"the safe tile{'s' * (len(safe) > 1)} {self._cited(safe)}")
        return f"with {' and '.join(facts)}, " if facts else ""

    def footnote(self) -> str:
        return ""

    def out_of_view(self, tiles: Tiles) -> Tiles:
        return frozenset(tile for tile in tiles if not is_on_board(tile, self.board))

    def _cited(self, tiles: Tiles) -> str:
        origins = {self._origins.get(tile, "found first") for tile in tiles}
        steps = sorted(filter(str.isdigit, origins), key=int)
        sources = sorted(origins.difference(steps))
        sources += [f"step{'s' * (len(steps) > 1)} {', '.join(steps)}"] if steps else []
        return f"{places(tiles)} ({', '.join(sources)})"

    def _places(self, tiles: Tiles) -> str:
        unseen = self.out_of_view(tiles)
        out_of_view = [f"{len(unseen)} out of view"] if unseen else []
        return listed([*map(place, sorted(tiles - unseen)), *out_of_view])


class ByMark(ByPlace):
    """The colours and shapes of the drawing, so that nobody has to count columns."""

    between_links = "\n"

    def number(self, clue: Clue) -> str:
        colour = colours(self.step)[clue.position]
        return f"the {colour} {self.board[clue.position].number}"

    def numbers(self) -> str:
        return "the framed numbers"

    def group(self, tiles: Tiles) -> str:
        unseen = ", with tiles out of view," if self.out_of_view(tiles) else ""
        return f"{self.letter(tiles)} ({self._shadings[tiles].colour}){unseen}"

    def settled(self, tiles: Tiles) -> str:
        sign = "ticked" if tiles <= self.step.safe else "starred"
        return f"the {sign} tile{'s' * (len(tiles) > 1)}"

    def givens(self) -> str:
        mines, safe = self.step.given_mines, self.step.given_safe
        signs = {Tile.FLAG: "flagged", Tile.MINE: "shown"}
        how = " or ".join(sorted({signs.get(self.board[at], "dotted") for at in mines}))
        facts = [f"the known mine{'s' * (len(mines) > 1)} ({how})"] if mines else []
        facts += [f"the known safe tile{'s' * (len(safe) > 1)} (ringed)"] if safe else []
        return f"with {' and '.join(facts)}, " if facts else ""

    def footnote(self) -> str:
        """For a sentence that does not itself say what each number needs."""
        return "\nA small circle says what a number still needs." * bool(self.step.given_mines)


def named_number(clue: Clue, board: Board) -> str:
    return f"the {board[clue.position].number or 'blank'} at {place(clue.position)}"
