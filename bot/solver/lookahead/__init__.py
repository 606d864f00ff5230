"""Judge a guess by where it leads. This needs numpy, so it is loaded only for the first guess."""
