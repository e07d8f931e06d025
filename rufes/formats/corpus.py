"""Finds the documents in files, folders and archives."""

import logging
import os
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from rufes.document import Document
from rufes.errors import InputError, RufesError
from rufes.formats.files import check_size, decode, read_bytes, read_text
from rufes.formats.ltf import MOST_CHARACTERS, parse_ltf
from rufes.formats.tab import one_line
from rufes.formats.text import from_text

logger = logging.getLogger(__name__)

Inputs = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
MOST_LTF_BYTES = 100_000_000
MOST_EXPANSION = 200
"""How many times its packed size a file of over a megabyte may unpack to. LTF unpacks to about ten times."""

_LTF, _RSD = ".ltf.xml", ".rsd.txt"
_SUFFIXES = (_LTF, _RSD, ".txt")
_KINDS = "Give .ltf.xml, .ltf.zip or .txt files, or a folder of them."


@dataclass(frozen=True, slots=True)
class Source:
    """A file, or a member of an archive, that holds documents."""

    path: str
    member: str | None = None

    def __str__(self) -> str:
        return self.path if self.member is None else f"{self.path}/{self.member}"

    @property
    def suffix(self) -> str:
        return next((suffix for suffix in _SUFFIXES if str(self).lower().endswith(suffix)), "")

    @property
    def id(self) -> str:
        return os.path.basename(str(self)).removesuffix(str(self)[len(str(self)) - len(self.suffix) :])

    def load(self) -> bytes:
        limit = MOST_LTF_BYTES if self.suffix == _LTF else MOST_CHARACTERS
        if self.member is None:
            if not self.suffix:
                raise InputError(self, "is not a readable zip archive", "Copy or pack it again.")
            return read_bytes(Path(self.path), limit)
        if not self.suffix:
            raise InputError(self, "is an archive inside an archive", "Unpack the outer one.")
        try:
            archive = _archive(self.path)
            member = archive.getinfo(self.member)
            check_size(self, member.file_size, min(limit, max(MOST_EXPANSION * member.compress_size, 1_000_000)))
            with archive.open(member) as stream:
                return stream.read(member.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, OSError, EOFError, KeyError) as error:
            raise InputError(self, f"cannot be unpacked ({error})", "Pack it again, with no password.") from error

    def parse(self, data: bytes) -> list[Document]:
        if self.suffix == _LTF:
            documents = parse_ltf(data, self, self.id)
        else:
            documents = [from_text(decode(data, self)[0], self.id)]
        for id in (document.id for document in documents):
            if ":" in id or one_line(id).strip() != id or id.encode(errors="replace").decode() != id:
                cause = f"the document id {id!r} cannot stand in a submission"
                raise InputError(ascii(str(self)), cause, "Rename it in UTF-8, with no colon, tab or outer space.")
        return documents


def discover(inputs: Inputs) -> list[Source]:
    """The sources in order of id. An `.rsd.txt` is left out where its LTF is there too."""
    paths = [Path(inputs)] if isinstance(inputs, str | os.PathLike) else [Path(path) for path in inputs]
    ignored: list[str] = []
    files = {os.path.realpath(file): file for path in paths for file in _files(path, ignored)}
    sources = [source for file in files.values() for source in _sources(file, ignored)]
    by_id: dict[str, Source] = {}
    for source in sorted(sources, key=lambda source: (source.id, source.suffix)):
        first = by_id.setdefault(source.id, source)
        if first is not source and (first.suffix, source.suffix) != (_LTF, _RSD):
            raise duplicate_id(source, source.id, first)
    if not by_id:
        raise InputError(", ".join(map(str, paths)), "holds no document", _KINDS)
    if ignored:
        logger.warning("Passed over %d file(s) that are not .ltf.xml or .txt, such as %s", len(ignored), ignored[0])
    return list(by_id.values())


def duplicate_id(source: object, id: str, other: object) -> InputError:
    return InputError(source, f"has the document id {id}, as {other} does", "Rename or remove one of them.")


def read(
    inputs: Inputs, *, only: Collection[str] | None = None, on_error: Callable[[InputError], None] | None = None
) -> Iterator[Document]:
    """The documents in files, folders and archives, one at a time, or those whose ids are in `only`.

    A bad file goes to `on_error`. Without that, the good files are all read first, and then the error is raised.
    """
    sources = discover(inputs)
    if only is not None:
        by_id = {source.id: source for source in sources}
        only = dict.fromkeys(only)
        named = [by_id.pop(id) for id in only if id in by_id]
        # An id that is no file's name can only be in a file of several DOCs.
        sources = named if len(named) == len(only) else [*named, *by_id.values()]
    errors: list[InputError] = []
    seen: dict[str, Source] = {}
    for source in sources:
        try:
            for document in source.parse(source.load()):
                if document.id in seen:
                    raise duplicate_id(source, document.id, seen[document.id])
                seen[document.id] = source
                if only is None or document.id in only:
                    yield document
        except InputError as error:
            if only is None or source.id in only:
                (on_error or errors.append)(error)
            else:
                logger.warning("%s", error)
    for later in errors[1:]:
        logger.error("%s", later)
    if errors:
        raise errors[0]


def read_ids(path: Path) -> list[str]:
    """Document ids or file names, one a line."""
    lines = (line.strip().strip('"') for line in read_text(path).splitlines())
    return [Source(line).id for line in lines if line and not line.startswith("#")]


def _files(path: Path, ignored: list[str]) -> Iterator[str]:
    if not path.exists():
        raise InputError(path, "does not exist", "Check the path.")
    if not path.is_dir():
        if not _is_input(path.name):
            raise InputError(path, "is not a kind of file that can be read", _KINDS)
        yield str(path)
        return

    def refuse(error: OSError) -> None:
        raise RufesError(f"{error.filename}: cannot be listed ({error.strerror}). Check its permissions.")

    walked = set()
    for folder, folders, names in os.walk(path, onerror=refuse, followlinks=True):
        walked.add(os.path.realpath(folder))
        folders[:] = [f for f in sorted(folders) if not _hidden(f) and os.path.realpath(f"{folder}/{f}") not in walked]
        for name in sorted(names):
            if _is_input(name) and not _hidden(name):
                yield os.path.join(folder, name)
            elif not _hidden(name):
                ignored.append(os.path.join(folder, name))


def _sources(file: str, ignored: list[str]) -> list[Source]:
    if not file.lower().endswith(".zip"):
        return [Source(file)]
    try:
        members = [member.filename for member in _archive(file).infolist() if not member.is_dir()]
    except zipfile.BadZipFile, OSError:
        return [Source(file)]  # Loading it reports the fault, and the other files go on.
    visible = [name for name in members if not any(map(_hidden, PurePosixPath(name).parts))]
    ignored += [f"{file}/{name}" for name in visible if not _is_input(name)]
    return [Source(file, name) for name in visible if _is_input(name)]


def _archive(path: str) -> zipfile.ZipFile:
    status = os.stat(path)
    return _open_archive(path, status.st_ino, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=8)
def _open_archive(path: str, *version: int) -> zipfile.ZipFile:
    """Kept open, since reading the directory again for each member would be quadratic."""
    return zipfile.ZipFile(path)


def _is_input(name: str) -> bool:
    return name.lower().endswith((*_SUFFIXES, ".zip"))


def _hidden(name: str) -> bool:
    return (name.startswith(".") and name != "..") or name == "__MACOSX"
