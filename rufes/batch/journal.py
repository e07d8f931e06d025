"""Finished work, kept beside the output until the output is whole."""

import shutil
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import TypeAdapter

from rufes.batch.tasks import Outcome
from rufes.errors import InputError
from rufes.formats.files import check_target, unwritable

_OUTCOME = TypeAdapter(Outcome)


class Journal:
    """Outcomes under keys that digest their input and recipe, so that stale ones are never found."""

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self.folder = folder
        self._connection = connection

    def __contains__(self, key: bytes) -> bool:
        return self._connection.execute("SELECT 1 FROM done WHERE key = ?", (key,)).fetchone() is not None

    def __getitem__(self, key: bytes) -> Outcome:
        [value] = self._connection.execute("SELECT value FROM done WHERE key = ?", (key,)).fetchone()
        return _OUTCOME.validate_json(value)

    def add(self, outcomes: Iterable[tuple[bytes, Outcome]]) -> None:
        with self._connection:
            rows = [(key, _OUTCOME.dump_json(outcome)) for key, outcome in outcomes]
            self._connection.executemany("INSERT OR REPLACE INTO done VALUES (?, ?)", rows)


@contextmanager
def open_journal(output: Path) -> Iterator[Journal]:
    """The journal of `output`, locked against other runs. It is removed if the block ends well, or adds nothing."""
    target = check_target(output)
    folder = target.with_name(f"{target.name}.partial")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / "journal.sqlite", timeout=0)) as connection:
            connection.executescript(
                "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "BEGIN EXCLUSIVE; CREATE TABLE IF NOT EXISTS done (key BLOB PRIMARY KEY, value TEXT); COMMIT;"
            )
            spent = False
            try:
                yield Journal(folder, connection)
                spent = True
            finally:
                spent = spent or connection.execute("SELECT 1 FROM done").fetchone() is None
                connection.close()
                if spent:
                    shutil.rmtree(folder)
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise InputError(
                output, "another run is writing it", "Wait for that run, or choose another name."
            ) from error
        if error.sqlite_errorcode in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
            raise InputError(folder, "an earlier run's record is damaged", "Delete this folder.") from error
        raise InputError(
            output, f"cannot be written ({error})", "Free some space, and run the command again."
        ) from error
    except OSError as error:
        raise unwritable(output, error) from error
