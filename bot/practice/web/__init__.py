"""The game as a web page: its server, its host and, in static/, its files."""
