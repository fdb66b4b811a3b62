"""The one reader of typed text: a command, a button's word, a decision, a move, or chat."""
