"""How things move, in seconds, degrees and CSS pixels. A pair is a range to draw from."""

SHAKE_SECONDS = 1.0
SHAKE_REACH = 4
PLANTING_SECONDS = 0.12
PLANTING_FRAMES = 10
TUTORIAL_FADE_SECONDS = 0.2

GRAVITY = 400
SIDE_SPEED = (-100, 100)
UP_SPEED = (0, 200)
BLAST_UP_SPEED = (200, 350)
SPIN = (-100, 100)
DARKENING = 0.1

# A piece's size at birth, in tiles, and how much of a tile it gains a second.
GRASS_SIZE, GRASS_GROWTH = (1.0, 1.2), -1.25
CONFETTI_SIZE, CONFETTI_GROWTH = (0.3, 0.45), -0.2
FLOWER_SIZE, FLOWER_GROWTH = (0.2, 0.5), 0.3
CONFETTI_PER_MINE = 8

# After a win. Water and flags take SWEEP_SECONDS to get from the top row to the bottom.
FLASH_SECONDS = 0.8
FLASH_WHITE = 0.7
SWEEP_SECONDS = 0.8
WATER_START = 0.5
WATER_SECONDS = 1.4
FLAGS_OFF_START = 1.0
FLOWER_START = (1.2, 4.0)
FLOWER_PLACE = (0.2, 0.8)
FLOWERS_PER_TILE = 2
WIN_CARD_START = 6.3

# After a loss.
BLAST_GAP = (0.15, 0.7)
MINE_FADE_SECONDS = 0.6
MINE_WHITE = 0.85
LOSS_CARD_GAP = 1.0

# For so long after the end, a click only shortens the wait for the score card.
HURRY_SECONDS = 2.0
HURRY_GAIN = 1.0
