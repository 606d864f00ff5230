"""Our own Minesweeper, in memory and as a web page."""
