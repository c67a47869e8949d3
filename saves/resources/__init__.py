"""What ships with Getaway: the catalogues of messages, and the rulebook."""
