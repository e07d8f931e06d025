"""How well noun phrases map onto our mentions: GUM's gold clusters in place of fastcoref's."""

import re
import tarfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import typer

import rufes
from eval.report import show
from rufes.coref.phrases import find_head
from rufes.document import Span


class Phrase(NamedTuple):
    span: Span
    head: int
    """Where its syntactic head starts, by GUM's gold parse."""


def read_conllu(source: str) -> tuple[str, list[Phrase]]:
    """The text, and the phrases of entities that are mentioned more than once."""
    text, clusters = "", {}
    for sentence in source.split("\n\n"):
        rows = [line.split("\t") for line in sentence.splitlines() if re.match(r"\d+\t", line)]
        starts, opened = [], {}
        for i, row in enumerate(rows):
            starts.append(len(text))
            text += row[1]
            for entity, opens, closes in _brackets(row[9]):
                if opens:
                    opened.setdefault(entity, []).append(i)
                if closes and opened.get(entity):
                    first = opened[entity].pop()
                    head = next(k for k in range(first, i + 1) if not first < int(rows[k][6]) <= i + 1)
                    clusters.setdefault(entity, []).append(Phrase((starts[first], len(text)), starts[head]))
            clitic = i + 1 < len(rows) and re.match(r"['’]s?$|n['’]t|['’](m|d|re|ve|ll)", rows[i + 1][1])
            text += "" if "SpaceAfter=No" in row[9] or clitic else " "
        text += "\n"
    return text, [phrase for phrases in clusters.values() if len(phrases) > 1 for phrase in phrases]


def _brackets(misc: str) -> Iterator[tuple[str, bool, bool]]:
    field = re.search(r"Entity=([^|]*)", misc)
    for opening, single, closing in re.findall(r"\((\d+)[^()]*(\))?|(\d+)\)", field[1] if field else ""):
        yield opening or closing, bool(opening), bool(single or closing)


def main(data: Path, step: int = 7) -> None:
    pipeline = rufes.load(stages=["tagger"])
    with tarfile.open(data / "extra/gum-open-train.tar.gz") as archive:
        names = sorted(name for name in archive.getnames() if name.endswith(".conllu"))[::step]
        sources = [archive.extractfile(name).read().decode() for name in names]
    n_right = n_mapped = n_headed = 0
    for text, phrases in map(read_conllu, sources):
        document = pipeline(text)
        for span, head in phrases:
            right = next((i for i, m in enumerate(document.mentions) if m.start <= head < m.end), None)
            found = find_head(document, span)
            n_right += found is not None and found == right
            n_mapped += found is not None
            n_headed += right is not None
    row = [len(names), n_headed, n_right / n_mapped, n_right / n_headed]
    show(["documents", "phrases headed by one of our mentions", "precision", "recall"], [row])


if __name__ == "__main__":
    typer.run(main)
