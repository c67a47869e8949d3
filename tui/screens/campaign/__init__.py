"""A campaign's list of games."""
