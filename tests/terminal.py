"""A real command in a real pseudo-terminal, with its screen read back through pyte. POSIX only."""

import os
import select
import struct
import subprocess
import sys
import time

import pyte

GETAWAY = (sys.executable, "-m", "tui")
ENTER, ESCAPE, UP, DOWN, QUIT, UNDO = "\r", "\x1b", "\x1b[A", "\x1b[B", "\x11", "\x1a"
F1, F2, F3, F4, F5 = "\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~"
PATIENCE = 60
_GLANCE = 0.02


class Terminal:
    """Use it in a `with` block, which ends the command if it is still running.

    `prepare` runs in the child before the command does, to set limits on it.
    """

    def __init__(self, *command, size=(80, 24), env=None, cwd=None, prepare=None):
        import fcntl
        import termios

        def take_the_terminal():
            fcntl.ioctl(0, termios.TIOCSCTTY, 0)
            if prepare:
                prepare()

        columns, rows = size
        self.screen = pyte.Screen(columns, rows)
        self.output = bytearray()
        self._text = ""
        self._stream = pyte.ByteStream(self.screen)
        self._keyboard, self._line = os.openpty()
        fcntl.ioctl(self._line, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))
        self._modes = termios.tcgetattr(self._keyboard)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            list(map(str, command)),
            stdin=self._line,
            stdout=self._line,
            stderr=self._line,
            env=inherited | {"TERM": "xterm-256color"} | (env or {}),
            cwd=cwd,
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.kill()
        self.hang_up()
        self.process.wait()

    @property
    def text(self):
        # Reading the screen is slow, and a wait asks for it many times a second.
        if self.screen.dirty:
            self.screen.dirty.clear()
            self._text = "\n".join(self.screen.display)
        return self._text

    def send(self, *keys):
        data = "".join(keys).encode()
        while data:
            data = data[os.write(self._keyboard, data[:512]) :]
            if data:
                self.read(0)

    def paste(self, text):
        self.send(f"\x1b[200~{text}\x1b[201~")

    def read(self, seconds=_GLANCE):
        """Take in the next output, waiting no longer than this. Returns whether any came."""
        if self._keyboard is None:
            time.sleep(seconds)
            return False
        if not select.select([self._keyboard], [], [], seconds)[0]:
            return False
        data = os.read(self._keyboard, 1 << 16)
        self.output += data
        self._stream.feed(data)
        return bool(data)

    def wait_until(self, condition, what="the condition", seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while not condition():
            ended = self.process.poll() is not None
            if not self.read() and ended:
                assert condition(), f"The command ended before {what}:\n{self.text}"
            assert time.monotonic() < deadline, f"Waited in vain for {what}:\n{self.text}"

    def wait_for(self, text, seconds=PATIENCE):
        """Wait until some text is on one row of the screen."""
        self.wait_until(lambda: text in self.text, repr(text), seconds)

    def wait_for_exit(self, seconds=PATIENCE):
        """Wait until the command has ended and all its output is read. Returns its status."""
        self.wait_until(lambda: self.process.poll() is not None, "its end", seconds)
        while self.read(0):
            pass
        return self.process.returncode

    def hang_up(self):
        """Close the terminal, as closing its window does."""
        if self._keyboard is not None:
            os.close(self._keyboard)
            os.close(self._line)
            self._keyboard = None

    @property
    def restored(self):
        """Whether a shell could use the terminal: echo, cursor, main screen and no mouse codes."""
        import termios

        def last(mode, wanted):
            other = b"h" if wanted == b"l" else b"l"
            return self.output.rfind(mode + wanted) >= self.output.rfind(mode + other)

        off = (b"\x1b[?1049", b"\x1b[?1000", b"\x1b[?1003", b"\x1b[?2004")
        return (
            termios.tcgetattr(self._keyboard) == self._modes
            and last(b"\x1b[?25", b"h")
            and all(last(mode, b"l") for mode in off)
        )

    @property
    def last_words(self):
        """What was printed after the full-screen app gave the terminal back."""
        after = pyte.Screen(1000, 200)
        pyte.ByteStream(after).feed(bytes(self.output.rpartition(b"\x1b[?1049l")[2]))
        return "\n".join(line.rstrip() for line in after.display).strip()
