"""Reading and writing whole files, so that a reader never sees half of one."""

import errno
import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import count
from pathlib import Path
from time import sleep
from typing import TYPE_CHECKING, TypeVar

from core.wording.language import N_, _
from saves.errors import BadFile, Conflict, NoSuchFile, NotSaved, Unreadable
from saves.files.access import Access

if TYPE_CHECKING:
    from filelock import BaseFileLock

MIB = 2**20
# Of the files that only Getaway writes: posts, their record, and the players' pages.
LARGEST_OWN_FILE = 64 * MIB
LOCK_NAME = ".getaway.lock"
# One name for a whole folder, used under its lock: a killed writer's leftover is simply reused.
TEMPORARY_NAME = ".getaway.tmp"
_LOCK_SECONDS = 5
_PAUSES = (0.01, 0.02, 0.04, 0.08, 0.16, 0.32)
_Result = TypeVar("_Result")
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
    **dict.fromkeys(
        (errno.ENOSYS, errno.ENOLCK, errno.EOPNOTSUPP),
        N_("This drive cannot lock files, which safe saving needs. Use a folder on another."),
    ),
    errno.EEXIST: N_("A file with that name already exists."),
}


def explain(error: OSError) -> str:
    if error.errno in _CAUSES:
        return _(_CAUSES[error.errno])
    return f"{error.strerror or error}."


def too_large(limit: int) -> str:
    return _("The file is over the limit of {limit} MiB.", limit=limit // MIB)


def _patiently(path: Path, attempt: Callable[[], _Result]) -> _Result:
    """Retry for a moment, because Windows refuses a file while another program has it open."""
    for pause in _PAUSES:
        try:
            return attempt()
        except PermissionError:
            if os.path.lexists(path) and not os.access(path, os.R_OK):
                raise  # Its mode forbids it, and will go on doing so.
            sleep(pause)
    return attempt()


def read(path: Path, limit: int) -> bytes:
    def attempt() -> bytes:
        with path.open("rb") as file:
            return file.read(min(os.fstat(file.fileno()).st_size, limit) + 1)

    try:
        # A pipe or a device could keep us waiting for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadFile(f"{path}: {_('This is not a file.')}")
        data = _patiently(path, attempt)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise NoSuchFile(f"{path}: {explain(error)}") from None
    except OSError as error:
        raise Unreadable(path, explain(error)) from None
    except ValueError:  # No file can have such a name.
        raise BadFile(f"{path}: {_(_CAUSES[errno.ENOENT])}") from None
    if len(data) > limit:
        raise BadFile(f"{path}: {too_large(limit)}")
    return data


def read_start(path: Path, length: int) -> bytes:
    """A file's first bytes, or none if it is no file or cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(length)
    return b""


def holds(path: Path, data: bytes | None) -> bool:
    """Whether a file has exactly these bytes. None stands for there being no file.

    Raises `Unreadable` if there is no telling.
    """
    if data is None:
        return not os.path.lexists(path)
    try:
        return read(path, len(data)) == data
    except Unreadable:
        raise
    except BadFile:
        return False


def until_changed(read: Callable[[Path, object], _Result]) -> Callable[[Path, object], _Result]:
    """Cache what is read from each path, for as long as the same fingerprint comes with it.

    Unlike `lru_cache`, it keeps nothing of a file's older versions.
    """
    latest: dict[Path, tuple[object, _Result]] = {}

    def cached(path: Path, stamp: object) -> _Result:
        if (known := latest.get(path)) is None or known[0] != stamp:
            known = latest[path] = stamp, read(path, stamp)
        return known[1]

    return cached


def fingerprint(path: Path) -> tuple[int, int, int] | None:
    """Something cheap that differs once a file has been written."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


@cache
def _lock_for(lock: Path) -> "BaseFileLock":
    from filelock import FileLock  # Slow to import, and only a write needs it.

    # The file is empty, and whoever may write in its folder must be able to take it.
    return FileLock(lock, timeout=_LOCK_SECONDS, mode=0o666, fallback_to_soft=False)


def _take(lock: Path, stack: ExitStack, seconds: float | None) -> None:
    try:
        stack.enter_context(_lock_for(lock).acquire(seconds))
    except PermissionError:
        if not os.path.lexists(lock):
            raise
        lock.unlink()  # Another user has left one that only they can open.
        stack.enter_context(_lock_for(lock).acquire(seconds))


@contextmanager
def locked(path: Path, wait_seconds: float | None = None) -> Iterator[None]:
    """Keep other Getaways from writing in a file's folder. Failures become `NotSaved`."""
    lock = Path(os.path.realpath(path)).parent / LOCK_NAME
    with ExitStack() as stack:
        try:
            _take(lock, stack, wait_seconds)
        except TimeoutError:
            raise NotSaved(
                path, _("Another copy of Getaway is saving in this folder. Try again.")
            ) from None
        except OSError as error:
            cause = explain(error)
            if os.path.lexists(lock):
                cause = f"{_('The lock file {lock} cannot be used.', lock=lock)} {cause}"
            raise NotSaved(path, cause) from None
        try:
            yield
        except OSError as error:
            raise NotSaved(path, explain(error)) from None


def write(path: Path, data: bytes, *, over: bytes | None, access: Access | None = None) -> None:
    """Write `data`, but raise `Conflict` unless the file still holds `over` (None for no file).

    A file that is replaced keeps its access. A new one gets `access`, or the system's default.
    """
    target = Path(os.path.realpath(path))
    temporary = target.with_name(TEMPORARY_NAME)
    if over is not None and fingerprint(target) is None:
        raise NotSaved(path, _("The file has been moved or deleted."))

    def replace() -> None:
        # An editor takes no lock, so this look comes as late as it can.
        try:
            if not holds(target, over):
                raise Conflict(path)
        except Unreadable as error:
            raise NotSaved(path, error.cause) from None
        temporary.replace(target)

    with locked(path):
        if over is not None:
            if not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, "")
            access = Access.of(target)
        try:
            _patiently(temporary, lambda: temporary.unlink(missing_ok=True))
            _create(temporary, data, access)
            _patiently(target, replace)
        except BaseException:
            with suppress(OSError):
                temporary.unlink()
            raise
        _sync_folder(target.parent)


def rewrite(path: Path, data: bytes, access: Access | None = None) -> None:
    """Write one of Getaway's own files, in place of whatever it held."""
    make_folder(path.parent)
    with locked(path):
        before = read(path, LARGEST_OWN_FILE) if fingerprint(path) else None
        write(path, data, over=before, access=access)


def _create(path: Path, data: bytes, access: Access | None) -> None:
    # Private from the first: whoever opened it while it was empty could read it once it is full.
    mode = 0o600 if access else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if access:
            access.give_to(file.fileno())
        file.write(data)
        file.flush()
        _sync(file.fileno())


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


def keep_beside(
    path: Path, data: bytes, why: str = "damaged", access: Access | None = None
) -> Path:
    """Keep a file's bytes next to it, once, under a name that no list of games takes up."""

    def will_do(copy: Path) -> bool:
        with suppress(Unreadable):
            return holds(copy, None) or holds(copy, data)
        return False

    copies = (path.with_name(f"{path.name}.{why}-{n}".removesuffix("-1")) for n in count(1))
    with locked(path):
        copy = next(filter(will_do, copies))
        if holds(copy, None):
            write(copy, data, over=None, access=access or Access.of(path))
    return copy


def _sync(handle: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # Here fsync stops at the drive's own cache. Not every drive can go further.
        with suppress(OSError):
            fcntl.fcntl(handle, fcntl.F_FULLFSYNC)
            return
    os.fsync(handle)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on systems that let a folder be synced."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            _sync(handle)
        finally:
            os.close(handle)
