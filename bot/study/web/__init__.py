"""The page of `practice`. It only shows what it is sent: the games and the coach are in Python."""
