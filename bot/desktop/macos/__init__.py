"""macOS. The pointer moves in points, and each of three permissions fails without a word."""
