"""The chases: in a dungeon, in the wilderness and on water."""
