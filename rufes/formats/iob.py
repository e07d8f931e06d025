"""Boros and Doucet's IOB: a token, then a tag for each of three type levels and one for the kind."""

from collections.abc import Iterator
from pathlib import Path

from rufes.document import Document, Mention
from rufes.formats.corpus import Inputs
from rufes.formats.files import refuse_overwrite, writing
from rufes.formats.submission import read_submission
from rufes.formats.tab import one_line
from rufes.ontology import leaves

_HEADER = "TOKEN\tFIRST_LEVEL\tSECOND_LEVEL\tTHIRD_LEVEL\tFOURTH_LEVEL\n"


def export(submission: str | Path, output: str | Path, *, ltf: Inputs) -> int:
    """Writes the file, and returns how many mentions it cannot hold: each shares a token with another, or has none."""
    refuse_overwrite(output, submission)
    n_lost = 0
    with writing(Path(output)) as stream:
        stream.write(_HEADER)
        for document in read_submission(submission, ltf):
            lines = list(_lines(document))
            n_lost += len(document.mentions) - sum("\tB-" in line for line in lines)
            stream.writelines([f"# document_id = {document.id}\n", *lines])
    return n_lost


def _lines(document: Document) -> Iterator[str]:
    waiting = list(reversed(document.mentions))
    current: Mention | None = None
    for segment in document.segments:
        for start, end in segment.tokens:
            prefix = "I-"
            if current is not None and current.end <= start:
                current = None
            while waiting and waiting[-1].start < end:
                mention = waiting.pop()
                if current is None and mention.end > start:
                    current, prefix = mention, "B-"
            tags = [prefix + name if name else "O" for name in (_columns(current) if current else [""] * 4)]
            yield "\t".join([one_line(document.text[start:end]), *tags]) + "\n"
        yield "\n"


def _columns(mention: Mention) -> list[str]:
    """Of several types, the deepest."""
    levels = max(leaves(mention.types), key=lambda name: name.count("."), default="").split(".", 2)
    return [*levels, *[""] * (3 - len(levels)), mention.kind]
