"""What reaches the players: posts and pages, made from the players' copy alone."""
