"""Windows. Once the process is DPI aware, the pointer moves in true pixels on every monitor."""
