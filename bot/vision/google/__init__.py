"""Reads Google's game: grass, dirt, flying tiles and water."""
