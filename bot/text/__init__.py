"""Text boards as people type them and programs save them. What is ambiguous is refused."""

from bot.text.decoding import MAX_TEXT, decode
from bot.text.marks import NO_LEGEND, Legend
from bot.text.parsing import TextBoard, parse

__all__ = ["MAX_TEXT", "NO_LEGEND", "Legend", "TextBoard", "decode", "parse"]
