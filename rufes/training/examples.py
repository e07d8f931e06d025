"""Gold files to training examples, with a count of what could not be used as it stood."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from rufes.document import KINDS, Document, Mention, Segment
from rufes.encoding.layout import Layout, Splitter
from rufes.errors import InputError
from rufes.formats.corpus import read
from rufes.formats.tab import TabFile, to_mention
from rufes.ontology import Ontology

_SENTENCES_PER_STEP = 16


@dataclass(frozen=True)
class Example:
    """What one step trains on: a document, or a batch of sentences with ultrafine labels."""

    document: Document
    layout: Layout
    ultrafine: bool = False


def read_gold(ltf: Path, gold: Path, problems: Counter[str]) -> list[Document]:
    """The documents that the gold file labels, with its mentions as they stand."""
    tab = TabFile(gold)
    documents = [
        document.with_mentions(to_mention(row, document.text) for row in tab.rows(document.id))
        for document in read(ltf, only=sorted(tab.documents))
    ]
    if not documents:
        raise InputError(gold, f"labels no document in {ltf}", "Check that its ids are the files' names.")
    for missing in set(tab.documents) - {document.id for document in documents}:
        problems["mentions dropped: their document was not found"] += len(tab.rows(missing))
    return documents


def document_example(document: Document, splitter: Splitter, ontology: Ontology, problems: Counter[str]) -> Example:
    layout = splitter(document)
    edges = {edge for segment in document.segments for token in segment.tokens for edge in token}
    taken = [False] * len(layout)
    usable: list[Mention] = []
    ranges = layout.locate(document.mentions).tolist()
    # Of two that overlap the shorter stays: nominals are marked by their heads.
    for mention, (start, end) in sorted(zip(document.mentions, ranges), key=lambda pair: len(pair[0].text)):
        types = ontology.close(mention.types)
        if start >= end or not 0 <= mention.start < mention.end <= len(document.text):
            problems["mentions dropped: the span is outside the text or holds no word"] += 1
        elif mention.kind not in KINDS:
            problems["mentions dropped: the kind is not NAM, NOM or PRO"] += 1
        elif not types:
            problems["mentions dropped: no type is in the ontology"] += 1
        elif any(taken[start:end]):
            problems["mentions dropped: they overlap another"] += 1
        else:
            problems["mentions kept with an unknown type left out"] += any(t not in ontology for t in mention.types)
            problems["mentions kept though off token edges"] += not edges.issuperset(mention.span)
            taken[start:end] = [True] * (end - start)
            usable.append(replace(mention, types=types))
    return Example(document.with_mentions(usable), layout)


def ultrafine_examples(sentences: Sequence[Document], splitter: Splitter) -> list[Example]:
    """Batches of sentences of like length, each sentence a window of its own."""
    ordered = sorted(sentences, key=lambda sentence: len(sentence.text))
    batches = [_join(ordered[i : i + _SENTENCES_PER_STEP]) for i in range(0, len(ordered), _SENTENCES_PER_STEP)]
    return [Example(batch, splitter(batch, window_per_segment=True), ultrafine=True) for batch in batches]


def _join(documents: Sequence[Document]) -> Document:
    text = ""
    segments: list[Segment] = []
    mentions: list[Mention] = []
    for document in documents:
        shift = len(text)
        text += document.text + "\n"
        for s in document.segments:
            segments.append(Segment(s.start + shift, s.end + shift, tuple((a + shift, b + shift) for a, b in s.tokens)))
        mentions += [
            replace(m, start=m.start + shift, end=m.end + shift, entity=document.id) for m in document.mentions
        ]
    return Document(documents[0].id, text, tuple(segments), tuple(mentions))
