"""Files that are slow to make and the same every time, such as the int8 encoder."""

import hashlib
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock

from rufes.errors import InputError
from rufes.formats.files import replacing


def cached_file(name: str, key: object, make: Callable[[], bytes]) -> Path:
    """The file for this key. Concurrent runs wait for one of them to make it, and never see a part of it."""
    folder = Path(os.environ.get("RUFES_CACHE") or platformdirs.user_cache_dir("rufes"))
    path = folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:24]}-{name}"
    if not path.exists():
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(f"{path}.lock").acquire()
        except OSError as error:
            cause = f"the cache cannot be written ({error.strerror})"
            raise InputError(folder, cause, "Set RUFES_CACHE to a writable folder.") from error
        with lock:
            if not path.exists():
                with replacing(path) as draft:
                    draft.write_bytes(make())
    return path
