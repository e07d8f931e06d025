"""Paths to test data, and short ways to spell documents."""

import re
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

import rufes
from rufes.formats.ontology_file import read_ontology

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "eval" / "sample"
SHARED = ROOT.parent / "shared" / "data"
ONTOLOGY = read_ontology()
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the shared data")

TINY_TRAINING = """\
model:
  encoder: {name: ENCODER, n_layers: 2, n_frozen_layers: 1, adapter_rank: 4, window: 128}
  tagger: {n_layers: 1, width: 32}
  retyper: {width: 16, n_label_layers: 1}
  coref: {width: 16, pair_width: 16}
n_epochs: 6
head_rate: 0.02
encoder_rate: 0.01
checkpoint_steps: 5
precision: fp32
"""


def marked(source, id="d"):
    """A document from text in which `[words|entity|Type;Type]` is a mention. Its spelling gives its kind."""
    text, mentions = "", []
    for n, part in enumerate(re.split(r"[\[\]]", source)):
        if n % 2:
            part, entity, types = part.split("|")
            kind = "PRO" if part.lower() in ("he", "she", "it", "her") else "NAM" if part[0].isupper() else "NOM"
            place = {"start": len(text), "end": len(text) + len(part), "text": part}
            mentions.append(rufes.Mention(**place, kind=kind, entity=entity, types=ONTOLOGY.close(types.split(";"))))
        text += part
    return rufes.from_text(text, id).with_mentions(mentions)


def clusters(document):
    return [[mention.text for mention in entity.mentions] for entity in document.entities]


def as_ltf(document):
    def element(name, start, end, content):
        return f'<{name} start_char="{start}" end_char="{end - 1}">{content}</{name}>'

    def quoted(start, end):
        return escape(document.text[start:end], {"\r": "&#13;"})

    segments = [
        element(
            "SEG",
            s.start,
            s.end,
            f"<ORIGINAL_TEXT>{quoted(s.start, s.end)}</ORIGINAL_TEXT>"
            + "".join(element("TOKEN", a, b, quoted(a, b)) for a, b in s.tokens),
        )
        for s in document.segments
    ]
    return f'<LCTL_TEXT><DOC id="{document.id}"><TEXT>{"".join(segments)}</TEXT></DOC></LCTL_TEXT>'


def row(span, entity="e1", types="PER", kind="NAM", confidence="1.0", text="x"):
    return "\t".join(["run", f"m-{span}", text, span, entity, types, kind, confidence]) + "\n"
