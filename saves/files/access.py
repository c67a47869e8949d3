"""Who may read and write a file, carried over to its copies and to what replaces it."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class Access(NamedTuple):
    mode: int
    owner: int = -1
    group: int = -1

    @classmethod
    def of(cls, path: Path) -> "Access":
        """A file's access. One that cannot be looked at is taken to be private."""
        try:
            status = path.stat()
        except OSError:
            return cls(0o600)
        return cls(stat.S_IMODE(status.st_mode), status.st_uid, status.st_gid)

    @classmethod
    def narrowest(cls, paths: Iterable[Path]) -> "Access":
        """The access for a file that holds the secrets of all these."""
        first, *others = [*map(cls.of, paths)] or [cls(0o600)]
        for other in others:
            group_bits = stat.S_IRWXG if other.group != first.group else 0
            first = first._replace(mode=first.mode & other.mode & ~group_bits)
        return first.writable()

    def writable(self) -> "Access":
        return self._replace(mode=self.mode | stat.S_IWUSR)

    def give_to(self, handle: int) -> None:
        """Set as much on an open file as this user and this drive allow."""
        if sys.platform != "win32":
            # Any member may give a file to a group, but only root may give it to another owner.
            for owner, group in ((-1, self.group), (self.owner, -1)):
                with suppress(OSError):
                    os.fchown(handle, owner, group)
            mode = self.mode
            if os.fstat(handle).st_gid != self.group:
                # What was meant for one group must not pass to another.
                mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
            with suppress(OSError):
                os.fchmod(handle, mode)
