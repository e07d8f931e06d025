"""UFET's JSON lines: a sentence, one span in it, and that span's free-form labels."""

import re
from pathlib import Path

from pydantic import BaseModel, Field

from rufes.document import Document, Mention, Segment
from rufes.errors import InputError
from rufes.formats.files import read_text
from rufes.formats.jsonl import json_lines
from rufes.formats.text import tokenise

_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": '"', "''": '"'}
_PRONOUN = re.compile(r"(?i)i|me|we|us|you|s?he|they|his|its|(my|y?our|him|her|it|them|their)(sel(f|ves))?")


class _Line(BaseModel):
    left_context_token: list[str]
    mention_span: str = Field(pattern=r"\S")
    right_context_token: list[str]
    y_str: list[str] = []


def read_ufet(path: Path) -> list[Document]:
    """A document of one sentence and one mention for each line."""
    lines = json_lines(path, _Line, "Give UFET's JSON lines.")
    return [_document(line, f"{path.stem}-{number}") for number, line in lines]


def read_vocabulary(path: Path) -> list[str]:
    """Free-form labels, one a line."""
    lines = (line.strip() for line in read_text(path).splitlines())
    labels = list(dict.fromkeys(line for line in lines if line and not line.startswith("#")))
    if not labels:
        raise InputError(path, "holds no label", "Write one label on each line.")
    return labels


def _document(line: _Line, id: str) -> Document:
    left, span, right = (
        "".join(_spaced(_BRACKETS.get(token, token)) for token in tokens)
        for tokens in (line.left_context_token, line.mention_span.split(), line.right_context_token)
    )
    text, name = left + span + right, span.lstrip()
    end = len(left + span)
    capitalised = all(word[0].isupper() for word in name.split())
    kind = "PRO" if name != "US" and _PRONOUN.fullmatch(name) else "NAM" if capitalised else "NOM"
    mention = Mention(start=end - len(name), end=end, text=name, kind=kind, entity="e1", labels=tuple(line.y_str))
    cuts = [0, mention.start, end, len(text)]
    tokens = tuple(token for a, b in zip(cuts, cuts[1:]) for token in tokenise(text, a, b))
    return Document(id, text, (Segment(0, len(text), tokens),), (mention,))


def _spaced(token: str) -> str:
    """Undoes the Treebank's spacing, so that the encoder reads the sentence as it reads news."""
    return token if token in (",", ".", ";", ":", "?", "!", ")", "'s", "n't", "%") else f" {token}"
