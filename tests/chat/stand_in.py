"""A stand-in for Discord's REST API on 127.0.0.1, with the routes that Getaway uses."""

import json
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Lock, Thread
from urllib.parse import parse_qsl, urlsplit

TOKEN = "stand.in.token"
CHANNEL, OTHER_CHANNEL = "500000000000000001", "500000000000000002"
OURS, DICE_BOT = 700000000000000001, 700000000000000002
READS_CONTENT = 1 << 19


def user(id_, name, bot=False):
    nulls = dict.fromkeys(("avatar", "global_name", "primary_guild"))
    flags = {"public_flags": 0, "flags": 0, "discriminator": "0"}
    return {"id": str(id_), "username": name, "bot": bot} | nulls | flags


BOT, AVRAE = user(OURS, "Getaway", bot=True), user(DICE_BOT, "Avrae", bot=True)


class StandIn:
    def __init__(self):
        self.channels = {CHANNEL: [], OTHER_CHANNEL: []}
        self.requests, self.sends = [], []
        self.flags, self.hides_history, self.refused = READS_CONTENT, False, {}
        # Is given each request's method and path. It may return a status and a body to answer
        # with, or "drop" or "lose" to close the connection before or after doing what is asked.
        self.fault = lambda _method, _path: None
        self._ids, self._lock = count(900000000000000001), Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/api/v10"
        Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()

    def say(self, author, content, channel=CHANNEL, days_ago=0, **more):
        message = {
            "id": str(next(self._ids)),
            "channel_id": channel,
            "author": author,
            "content": content,
            "timestamp": (datetime.now(UTC) - timedelta(days=days_ago)).isoformat(),
            "edited_timestamp": None,
            "type": 0,
            "flags": 0,
            **dict.fromkeys(("pinned", "mention_everyone", "tts"), False),
            **dict.fromkeys(
                ("mentions", "mention_roles", "attachments", "embeds", "components"), ()
            ),
        } | more
        self.channels[channel].append(message)
        return message

    def posts(self, channel=CHANNEL):
        return [each["content"] for each in self.channels[channel] if each["author"] == BOT]

    def fail(self, answer, times=1, method="GET"):
        """Answer the next requests to a channel's messages with a fault."""
        left = [answer] * times
        self.fault = lambda asked, path: (
            left.pop() if left and asked == method and path.endswith("/messages") else None
        )

    def answer(self, method, path, query, body, token):
        with self._lock:
            self.requests.append((method, path))
            if token != f"Bot {TOKEN}":
                return 401, {"code": 0, "message": "401: Unauthorized"}
            fault = self.fault(method, path)
            answer = self._route(method, path, query, body) if fault in (None, "lose") else None
            return fault or answer

    def _route(self, method, path, query, body):
        match path.split("/")[3:]:
            case ["users", "@me"]:
                return 200, BOT | {"mfa_enabled": False, "locale": "en-US"}
            case ["oauth2", "applications", "@me"] | ["applications", "@me"]:
                return 200, self._application()
            case ["channels", channel, *_] if channel in self.refused:
                return self.refused[channel], {"code": 50001, "message": "Missing Access"}
            case ["channels", channel] if channel in self.channels:
                return 200, self._channel(channel)
            case ["channels", channel, "messages"] if channel in self.channels and method == "GET":
                return 200, self._history(channel, query)
            case ["channels", channel, "messages"] if channel in self.channels:
                assert 0 < len(body["content"]) <= 2000
                self.sends.append(body)
                # It forgets every nonce at once, as Discord does after a few minutes.
                return 200, self.say(BOT, body["content"].strip(), channel)
        return 404, {"code": 10003, "message": "Unknown Channel"}

    def _history(self, channel, query):
        after, before = int(query.get("after", -1)), int(query.get("before", 2**64))
        found = [each for each in self.channels[channel] if after < int(each["id"]) < before]
        limit = int(query.get("limit", 50))
        page = found[:limit] if "after" in query else found[-limit:]
        if not self.flags & READS_CONTENT:
            page = [each if each["author"] == BOT else each | {"content": ""} for each in page]
        return [] if self.hides_history else page[::-1]

    def _channel(self, channel):
        said = self.channels[channel]
        return {
            "id": channel,
            "type": 0,
            "flags": 0,
            "guild_id": "1",
            "name": "the-marsh" if channel == CHANNEL else "the-fen",
            "position": 0,
            "parent_id": None,
            "topic": None,
            "nsfw": False,
            "permission_overwrites": [],
            "last_message_id": said[-1]["id"] if said else None,
        }

    def _application(self):
        nulls = ("icon", "type", "interactions_endpoint_url", "role_connections_verification_url")
        counts = ("guild", "user_install", "user_authorization")
        return {
            "id": str(OURS),
            "name": "Getaway",
            "description": "",
            "verify_key": "00",
            "flags": self.flags,
            "flags_new": str(self.flags),
            "owner": user(1, "gm"),
            "bot_public": False,
            "bot_require_code_grant": False,
            "explicit_content_filter": 0,
            "redirect_uris": [],
            "eligible_oauth2_scopes": [],
            **dict.fromkeys((*nulls, "team")),
            **{f"approximate_{each}_count": 0 for each in counts},
        }


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        address, length = urlsplit(self.path), int(self.headers.get("Content-Length", 0))
        body = json.loads(self.rfile.read(length)) if length else None
        query, token = dict(parse_qsl(address.query)), self.headers.get("Authorization")
        answer = self.server.stand_in.answer(self.command, address.path, query, body, token)
        if answer not in ("drop", "lose"):
            data = json.dumps(answer[1]).encode()
            self.send_response(answer[0])
            is_json = not isinstance(answer[1], str)
            self.send_header("Content-Type", "application/json" if is_json else "text/html")
            for name, value in dict(*answer[2:]).items():
                self.send_header(name, value)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_arguments):
        pass
