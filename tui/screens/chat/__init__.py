"""Play by chat: the inbox, who plays whom, and Discord."""
