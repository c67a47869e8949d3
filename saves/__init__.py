"""Everything that touches a file: games, campaigns, settings, imports and exports."""
