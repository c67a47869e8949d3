"""Pictures of a game, as plain functions from its state to lines of text."""
