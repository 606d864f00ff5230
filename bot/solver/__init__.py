"""From numbers to moves with reasons, probabilities and the best guess."""
