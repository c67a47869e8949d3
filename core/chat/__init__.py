"""The inbox: dice and words from a chat, and the contests that they are played in."""
