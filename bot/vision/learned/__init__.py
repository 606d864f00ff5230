"""Works out what the tiles of an unknown look mean, from their shapes and the rules."""
