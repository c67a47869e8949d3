"""Reading and writing whole files, so that a reader never sees half of one."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from core.wording.language import N_, _
from saves.errors import BadFile, Conflict, NotSaved

if TYPE_CHECKING:
    from filelock import BaseFileLock

MIB = 2**20
LOCK_NAME = ".getaway.lock"
# One name for a whole folder, used under its lock: a killed writer's leftover is simply reused.
TEMPORARY_NAME = ".getaway.tmp"
_LOCK_SECONDS = 5
_CAUSES = {
    errno.ENOENT: N_("There is no such file or folder."),
    errno.ENOTDIR: N_("There is no such file or folder."),
    errno.ENOSPC: N_("The disk is full."),
    errno.EDQUOT: N_("The disk is full."),
    errno.EFBIG: N_("The disk has no room for a file this large."),
    errno.EACCES: N_("Permission is denied: it may be read-only."),
    errno.EPERM: N_("Permission is denied: it may be read-only."),
    errno.EROFS: N_("The disk is read-only."),
    errno.ENAMETOOLONG: N_("The name is too long."),
    errno.EEXIST: N_("A file of that name is in the way."),
}


def explain(error: OSError) -> str:
    if error.errno in _CAUSES:
        return _(_CAUSES[error.errno])
    return f"{error.strerror or error}."


def too_large(limit: int) -> str:
    return _("The file is over the limit of {limit} MiB.", limit=limit // MIB)


def read(path: Path, limit: int) -> bytes:
    try:
        # A pipe or a device could keep us waiting for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadFile(f"{path}: {_('This is not a file.')}")
        with path.open("rb") as file:
            data = file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)
    except OSError as error:
        raise BadFile(f"{path}: {explain(error)}") from None
    except ValueError:  # No file can have such a name.
        raise BadFile(f"{path}: {_(_CAUSES[errno.ENOENT])}") from None
    if len(data) > limit:
        raise BadFile(f"{path}: {too_large(limit)}")
    return data


def holds(path: Path, data: bytes | None) -> bool:
    """Whether a file has exactly these bytes. None stands for there being no file."""
    if data is None:
        return not os.path.lexists(path)
    try:
        return read(path, len(data)) == data
    except BadFile:
        return False


def fingerprint(path: Path) -> tuple[int, int, int] | None:
    """Something cheap that differs once a file has been written."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


@cache
def _lock_for(folder: Path) -> "BaseFileLock":
    from filelock import FileLock  # Slow to import, and only a write needs it.

    return FileLock(folder / LOCK_NAME, timeout=_LOCK_SECONDS)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other Getaways from writing in a file's folder. Failures become `NotSaved`."""
    try:
        with _lock_for(Path(os.path.realpath(path)).parent):
            yield
    except TimeoutError:
        raise NotSaved(path, _("Another Getaway is holding the folder. Try again.")) from None
    except OSError as error:
        raise NotSaved(path, explain(error)) from None


def write(path: Path, data: bytes, *, over: bytes | None) -> None:
    """Put `data` in place of the bytes `over`, or of no file; else raise `Conflict`."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(TEMPORARY_NAME)
    if over is not None and fingerprint(target) is None:
        raise NotSaved(path, _("The file has been moved or deleted."))
    with locked(path):
        try:
            temporary.unlink(missing_ok=True)
            with temporary.open("xb") as file:
                if over is not None:
                    _inherit(temporary, target)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            # An editor takes no lock, so this look comes as late as it can.
            if not holds(target, over):
                raise Conflict(path)
            temporary.replace(target)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
        _sync_folder(target.parent)


def _inherit(new: Path, old: Path) -> None:
    """Give a file the owner and mode of the one it is to replace, unless that is read-only."""
    if not os.access(old, os.W_OK):
        raise PermissionError(errno.EACCES, "")
    status = old.stat()
    # Some drives have neither to set.
    with suppress(OSError):
        new.chmod(stat.S_IMODE(status.st_mode))
        if sys.platform != "win32":
            os.chown(new, status.st_uid, status.st_gid)


def is_folder(path: Path) -> bool:
    """Unlike `Path.is_dir`, this takes a name that is too long or out of reach for no folder."""
    return os.path.isdir(path)  # noqa: PTH112


def listing(folder: Path) -> list[Path]:
    """What is in a folder, or nothing if it is missing or out of reach."""
    try:
        return list(folder.iterdir())
    except OSError:
        return []


def check_free(path: Path) -> None:
    """Raise `NotSaved` if a new file could not have this path."""
    if not holds(path, None):
        raise NotSaved(path, _(_CAUSES[errno.EEXIST]))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NotSaved(folder, explain(error)) from None


def keep_beside(path: Path, data: bytes, why: str = "damaged") -> Path:
    """Keep a file's bytes next to it, once, under a name that no list of games takes up."""
    copies = (path.with_name(f"{path.name}.{why}-{n}".removesuffix("-1")) for n in count(1))
    with locked(path):
        copy = next(copy for copy in copies if holds(copy, None) or holds(copy, data))
        if holds(copy, None):
            write(copy, data, over=None)
    return copy


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on systems that let a folder be synced."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
