"""The inbox, which plays a chat's dice in a campaign's games, and its record."""
