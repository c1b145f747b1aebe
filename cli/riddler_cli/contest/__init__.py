"""Programs as guessers, for `solve` and `arena`: the built-in ones, and a student's own."""
