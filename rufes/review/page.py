"""One self-contained HTML page on which to read a submission and correct it."""

import base64
import hashlib
import json
from collections.abc import Collection
from importlib.resources import files
from pathlib import Path
from typing import Any

from rufes.document import Document
from rufes.feedback.comparison import compare
from rufes.feedback.corrections import COLUMNS, ERROR_CLASSES
from rufes.formats.corpus import Inputs
from rufes.formats.files import refuse_overwrite, writing
from rufes.formats.ontology_file import read_ontology
from rufes.formats.submission import Submission
from rufes.formats.table import NEEDS_GUARD
from rufes.ontology import leaves, top_level
from rufes.review.palette import hue


def view(
    submission: str | Path,
    output: str | Path,
    *,
    ltf: Inputs,
    gold: str | Path | None = None,
    ontology: str | Path | None = None,
    only: Collection[str] | None = None,
) -> int:
    """Writes the page, and returns the number of its documents. With `gold`, it shows the errors too."""
    refuse_overwrite(output, submission, gold)
    types = read_ontology(ontology)
    system = Submission(Path(submission))
    truth = Submission(Path(gold)) if gold else None
    graded = dict.fromkeys(truth.ids if truth else ())
    tops = set(types.level(1))
    style, script, skeleton = (
        files(__package__).joinpath(f"page.{x}").read_text("utf-8") for x in ("css", "js", "html")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    n_documents = 0
    with writing(Path(output)) as stream:
        stream.write(skeleton.replace("SCRIPT_DIGEST", digest).replace("/* STYLE */", style))
        for document in system.documents(ltf, only, optional=graded if only is None else ()):
            tops.update(top_level(name) for mention in document.mentions for name in mention.types)
            stream.write(_data("document", _record(document, truth if document.id in graded else None)))
            n_documents += 1
        settings = {
            "title": Path(submission).name,
            "types": {entry.name: entry.definition for entry in types},
            "hues": {top: hue(top) for top in tops},
            "errorClasses": ERROR_CLASSES if truth else (),
            "columns": COLUMNS,
            "needsGuard": NEEDS_GUARD.pattern,
        }
        stream.write(f"{_data('settings', settings)}<script>{script}</script>\n")
    return n_documents


def _record(document: Document, gold: Submission | None) -> dict[str, Any]:
    corrections = compare(document, gold.annotate(document)).corrections if gold else []
    return {
        "id": document.id,
        "text": document.text,
        "mentions": [
            [m.start, m.end, m.kind, m.entity, leaves(m.types), round(m.confidence, 2), m.rules]
            for m in document.mentions
        ],
        "entities": {e.id: [e.name, leaves(e.types), e.labels] for e in document.entities},
        "errors": [[c.error, c.span, leaves(c.correct_types), c.correct_span, c.same_as] for c in corrections],
    }


def _data(name: str, value: object) -> str:
    """With `<` escaped, no text can end the element."""
    encoded = json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" class="{name}">{encoded}</script>\n'
