"""Writes the sentences of Few-NERD's and UFET's training splits as plain text, without their labels."""

import re
import tarfile
from pathlib import Path

import typer

from rufes.formats.ufet import read_ufet


def main(data: Path, output: Path) -> None:
    with tarfile.open(data / "extra/few-nerd-inter.tar.gz") as archive:
        columns = "\n\n".join(archive.extractfile(m).read().decode() for m in archive if "train" in m.name)
    spaced = (" ".join(line.split("\t")[0] for line in block.splitlines()).strip() for block in columns.split("\n\n"))
    sentences = [re.sub(r" (?=[,.;:?!)%]|'s\b|n't\b|'')|(?<=[($]) |(?<=``) ", "", sentence) for sentence in spaced]
    sentences += [document.text.strip() for document in read_ufet(data / "ufet/train.jsonl")]
    output.write_text(re.sub("``|''", '"', "\n\n".join(dict.fromkeys(sentences))), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
