"""One JSON object for each document. Offsets are half-open, as in Python."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from rufes.document import Document, Mention
from rufes.errors import InputError
from rufes.formats.files import read_text
from rufes.formats.settings_file import dotted
from rufes.formats.tab import mention_id, written_confidence

_LINE_BREAKS = {ord(character): f"\\u{ord(character):04x}" for character in "\x85\u2028\u2029"}


def to_jsonl(document: Document) -> str:
    """A document's line."""
    mentions = [{"id": mention_id(document.id, n), **_fields(m)} for n, m in enumerate(document.mentions, 1)]
    members: dict[str, list[str]] = {}
    for mention in mentions:
        members.setdefault(mention["entity"], []).append(mention["id"])
    entities = [
        {"id": e.id, "name": e.name, "types": e.types, "mentions": members[e.id]}
        | ({"labels": e.labels} if e.labels else {})
        for e in document.entities
    ]
    record = {"format": 1, "id": document.id, "mentions": mentions, "entities": entities}
    if document.dropped:
        record["dropped"] = [_fields(mention) for mention in document.dropped]
    return json.dumps(record, ensure_ascii=False).translate(_LINE_BREAKS) + "\n"


def _fields(m: Mention) -> dict[str, Any]:
    fields = {"start": m.start, "end": m.end, "text": m.text, "kind": m.kind, "entity": m.entity, "types": m.types}
    return fields | {"confidence": written_confidence(m)} | ({"rules": m.rules} if m.rules else {})


class _Mention(BaseModel):
    start: int
    end: int
    text: str
    kind: str
    entity: str
    types: tuple[str, ...]
    confidence: float = 1.0
    rules: tuple[str, ...] = ()


class _Entity(BaseModel):
    id: str
    labels: tuple[str, ...] = ()


class _Record(BaseModel):
    id: str
    mentions: list[_Mention]
    entities: list[_Entity] = []


def read_jsonl(path: Path) -> Iterator[tuple[int, str, list[Mention]]]:
    """Each line's number, document id and mentions."""
    for number, record in json_lines(path, _Record, "Give a .jsonl that rufes wrote."):
        labels = {entity.id: entity.labels for entity in record.entities}
        yield number, record.id, [Mention(**dict(m), labels=labels.get(m.entity, ())) for m in record.mentions]


def json_lines[Checked: BaseModel](path: Path, schema: type[Checked], remedy: str) -> Iterator[tuple[int, Checked]]:
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            try:
                yield number, schema.model_validate_json(line)
            except ValidationError as error:
                first = error.errors()[0]
                cause = f"{dotted(first['loc'])} {first['msg']}".strip()
                raise InputError(path, cause, remedy, f"line {number}") from None
