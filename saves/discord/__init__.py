"""Discord, over REST: a channel's history is read into the inbox, and posts are sent back."""
