"""A `.tab` or `.jsonl` of mentions, joined to the documents that it is about."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rufes.document import Document, Mention
from rufes.errors import InputError, RufesError
from rufes.formats.corpus import Inputs, read
from rufes.formats.files import writing
from rufes.formats.jsonl import read_jsonl, to_jsonl
from rufes.formats.tab import Row, TabFile, one_line, to_mention, to_tab
from rufes.formats.table import read_table

DEFAULT_RUN_ID = "rufes"


def output_format(path: Path, *, ultrafine: bool = False) -> str:
    if ultrafine and path.suffix.lower() == ".tab":
        raise InputError(path, "a .tab has no place for ultrafine labels", "End the name in .jsonl.")
    if path.suffix.lower() not in (".tab", ".jsonl"):
        raise InputError(path, "the name does not say what to write", "End it in .tab or .jsonl.")
    return path.suffix.lower()


def check_run_id(run_id: str) -> None:
    if not run_id or one_line(run_id).strip() != run_id:
        raise RufesError(f"The run id {run_id!r} is empty, or has a tab, line break or outer space. Choose another.")


def serialise(document: Document, suffix: str, run_id: str) -> str:
    return to_tab(document, run_id) if suffix == ".tab" else to_jsonl(document)


def write(documents: Iterable[Document], path: str | Path, *, run_id: str = DEFAULT_RUN_ID) -> None:
    """Writes a `.tab` or `.jsonl`, whole or not at all."""
    suffix = output_format(Path(path))
    check_run_id(run_id)
    seen = set()
    with writing(Path(path)) as stream:
        for document in documents:
            if document.id in seen:
                raise InputError(path, f"two documents have the id {document.id}", "Give each its own.")
            seen.add(document.id)
            stream.write(serialise(document, suffix, run_id))


def read_submission(path: str | Path, ltf: Inputs) -> Iterator[Document]:
    """The documents of a gold or system `.tab` or `.jsonl`, with their text from `ltf`."""
    return Submission(Path(path)).documents(ltf)


def read_spans(path: Path, ltf: Inputs) -> Iterator[Document]:
    """As `read_submission`, or from a table with a `span` column and, if wanted, `entity` and `kind`."""
    if path.suffix.lower() in (".tab", ".jsonl"):
        return read_submission(path, ltf)
    lines: list[str] = []
    for line, cells in read_table(path, ["span"]):
        entity, kind = cells.get("entity") or f"line{line}", cells.get("kind", "").upper()
        fields = ["", "", "", cells["span"], entity, "", kind, "1"]
        lines += [*[""] * (line - 1 - len(lines)), "\t".join(map(one_line, fields))]
    return Submission(path, "\n".join(lines)).documents(ltf)


class Submission:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self._tab = None if path.suffix.lower() == ".jsonl" else TabFile(path, text)
        self._records = {} if self._tab else {id: (line, mentions) for line, id, mentions in read_jsonl(path)}
        self.ids = list(self._tab.documents if self._tab else self._records)
        first = self.rows(self.ids[0]) if self.ids else []
        self.run_id = first[0].run if first else DEFAULT_RUN_ID

    def rows(self, document: str) -> list[Row]:
        return self._tab.rows(document) if self._tab else []

    def chosen(self, only: Collection[str] | None) -> list[str]:
        """The ids in `only`, all of which must be here; or every id."""
        for absent in set(only or ()) - set(self.ids):
            raise InputError(self.path, f"has no document {absent!r}", "Mend the list of documents.")
        return self.ids if only is None else list(only)

    def documents(
        self, ltf: Inputs, only: Collection[str] | None = None, optional: Iterable[str] = ()
    ) -> Iterator[Document]:
        """This file's documents, or those in `only`, with their text; then any of the `optional` that `ltf` holds."""
        required = dict.fromkeys(self.ids if only is None else only)
        for document in read(ltf, only=required | dict.fromkeys(optional)):
            required.pop(document.id, None)
            yield self.annotate(document)
        for absent in required:
            raise InputError(
                self.path, f"its document {absent} is not in {ltf}", "Give the folder that it was made from."
            )

    def annotate(self, document: Document) -> Document:
        """The document with this file's mentions in place of its own."""
        line, mentions = self._records.get(document.id, (0, []))
        placed: list[tuple[int, Mention]] = [(line, mention) for mention in mentions]
        placed += [(row.line, to_mention(row, document.text)) for row in self.rows(document.id)]
        for line, mention in placed:
            if not 0 <= mention.start < mention.end <= len(document.text):
                cause = f"the span is not within {document.id}, which has {len(document.text):,} characters"
                raise InputError(self.path, cause, "Run `rufes validate` to see every such fault.", f"line {line}")
        return document.with_mentions(replace(m, text=document.text[m.start : m.end]) for _, m in placed)
