"""True odds, solved from the games' own state machines."""
