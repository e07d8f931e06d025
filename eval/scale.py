"""Whole `rufes run` processes: one document beside bert-base-NER, one very long document, and many short ones."""

import tempfile
from pathlib import Path

import typer

import rufes
from eval.report import count_tokens, python, show, write_copies

_PEER = """
import sys, transformers
tagger = transformers.pipeline("ner", "dslim/bert-base-NER", aggregation_strategy="simple", stride=32, device="cpu")
print(tagger(open(sys.argv[1], encoding="utf-8").read()))
"""
_SHORT_TEXT = 100


def main(data: Path) -> None:
    blind = list(rufes.read(data / "finenews/blind/ltf"))
    parts = [rufes.from_text(text) for text in _parts(blind, n_parts=200, n_tokens=500)]
    inputs = {
        "one document": (blind[:1], 1),
        "200 documents": (parts, 200),
        "the same text as one document": ([rufes.from_text("\n\n".join(part.text for part in parts))], 1),
        "500 short documents": ([rufes.from_text(d.text[:_SHORT_TEXT]) for d in blind], 500),
        "5,000 short documents": ([rufes.from_text(d.text[:_SHORT_TEXT]) for d in blind], 5000),
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)

        def run(name: str) -> list[object]:
            n_tokens = count_tokens(write_copies(*inputs[name], folder / name))
            process = python("-m", "rufes", "run", folder / name, "-o", folder / "out.tab")
            return [name, f"{n_tokens:,}", f"{process.seconds:.1f}", process.megabytes]

        [warm] = write_copies(blind[:1], 1, folder / "warm")
        python("-m", "rufes", "run", folder / "warm", "-o", folder / "out.tab")
        peer = min(python("-c", _PEER, folder / f"warm/{warm.id}.txt") for _ in range(2))
        row = ["one document, bert-base-NER script", count_tokens([warm]), f"{peer.seconds:.1f}", peer.megabytes]
        show(["input", "tokens", "seconds", "peak MB"], [row, *map(run, inputs)])


def _parts(documents: list[rufes.Document], n_parts: int, n_tokens: int) -> list[str]:
    text = "\n\n".join(document.text for document in documents * 4)
    starts = [start for segment in rufes.from_text(text).segments for start, _ in segment.tokens][::n_tokens]
    return [text[a:b] for a, b in zip(starts[:n_parts], starts[1:])]


if __name__ == "__main__":
    typer.run(main)
