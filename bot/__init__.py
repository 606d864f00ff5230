"""Plays Google Minesweeper by looking at the screen and moving the mouse."""
