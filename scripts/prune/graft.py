"""Gives a pruned model the re-typer of a copy that was trained further. The copy's other heads do worse on dev."""

from dataclasses import replace
from pathlib import Path

import typer

from rufes.model import CARD, ENCODER, HEADS, PEAKS, Model

_NOTE = "The re-typer was replaced by one with another epoch on the labelled data.\n\n"


def main(pruned: Path, trained: Path, output: Path) -> None:
    model = Model.open(pruned)
    weights = {name: model.weights(name) for name in (ENCODER, HEADS, PEAKS)}
    weights[HEADS] |= {name: w for name, w in Model.open(trained).weights(HEADS).items() if name.startswith("retyper.")}
    card = (pruned / CARD).read_text(encoding="utf-8").replace("## Choice of epoch", f"{_NOTE}## Choice of epoch")
    replace(model, folder=output).save(weights, card)


if __name__ == "__main__":
    typer.run(main)
