"""A fifth game, which only the tests register: a climb, with a rope that may fray."""
