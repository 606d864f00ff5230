"""The game as a web page: its server, its referee and, in static/, its files."""
