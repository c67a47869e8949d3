"""A game in play: the GM's screen and its parts, and the players' view."""
