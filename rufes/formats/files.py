"""Reads users' files as text, and writes output whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from bs4.dammit import UnicodeDammit

from rufes.errors import InputError


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    try:
        if limit is not None:
            check_size(path, path.stat().st_size, limit)
        return path.read_bytes()
    except OSError as error:
        raise InputError(path, f"cannot be read ({error.strerror})", "Check the path and its permissions.") from error


def check_size(source: object, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(source, f"holds {size:,} bytes, over the limit of {limit:,}", "Split it into smaller files.")


def decode(data: bytes, source: object) -> tuple[str, str]:
    """Text with its line ends kept, and its encoding: what a byte order mark names, else UTF-8, else Windows-1252."""
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text:
        raise InputError(source, "is not a text file (it holds NUL bytes)", "Save it as UTF-8 text.")
    return text, decoded.original_encoding or "utf-8"


def read_text(path: Path, limit: int | None = None) -> str:
    return decode(read_bytes(path, limit), path)[0]


def refuse_overwrite(output: str | Path, *inputs: str | Path | None) -> None:
    if any(path is not None and Path(path).resolve() == Path(output).resolve() for path in inputs):
        raise InputError(output, "is also an input, and would be overwritten", "Choose another name for the output.")


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(path, f"cannot be written ({error.strerror})", "Free some space, or choose another place.")


def check_target(path: Path) -> Path:
    """Where writing to `path` would land, past any link."""
    target = path.resolve()
    if os.path.exists(target) and not target.is_file():
        raise InputError(path, "is not a regular file", "Give the name of a file to write.")
    if os.path.exists(target) and not os.access(target, os.W_OK):
        raise InputError(path, "is read-only", "Choose another name, or change its permissions.")
    return target


@contextmanager
def replacing(path: Path, drafts: Path | None = None) -> Iterator[Path]:
    """A new file, beside `path` or in `drafts`, that takes its place if the block ends well and is removed if not."""
    target = check_target(path)
    draft = (drafts or target.parent) / f".{target.name[:100]}.{secrets.token_hex(4)}.tmp"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        draft.touch()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise unwritable(path, error) from error


@contextmanager
def writing(path: Path, encoding: str = "utf-8", drafts: Path | None = None) -> Iterator[TextIO]:
    with replacing(path, drafts) as draft, draft.open("w", encoding=encoding, newline="") as stream:
        yield stream
