"""Play by chat: the inbox's record, and Discord as a source of messages and a sink for posts."""
