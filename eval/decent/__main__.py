"""Trains DECENT on UFET and scores it on the test split. The same command resumes an interrupted run."""

from pathlib import Path

import torch
import typer

from eval.decent.network import Decent
from eval.decent.training import Recipe, Run
from eval.report import show
from eval.ufet_metric import best_threshold, breakdown, choose, macro, read_splits
from rufes.encoding.runtimes import choose_device
from rufes.formats.settings_file import read_settings
from rufes.training.checkpoint import Checkpoint


def main(recipe_file: Path, ufet: Path, output: Path, device: str = "auto") -> None:
    """UFET is the folder of its splits and types.txt. The weights are kept in OUTPUT.checkpoint."""
    recipe = read_settings(recipe_file, Recipe)
    names, train, dev, test = read_splits(ufet)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    model = Decent(recipe.encoder, recipe.hidden_width, recipe.dropout, cross_attention=recipe.cross_attention)
    run = Run(model.to(choose_device(device)), recipe, names, train, Checkpoint(output, recipe.model_dump_json()))
    run.fit()
    on_dev = run.predict(dev)
    threshold = best_threshold(on_dev, dev.gold)
    print(f"Dev F1: {100 * macro(choose(on_dev, threshold), dev.gold)[2]:.1f}")
    chosen = choose(run.predict(test), threshold)
    show([f"UFET test, threshold {threshold} from dev", "precision", "recall", "F1"], breakdown(chosen, test, train))


if __name__ == "__main__":
    typer.run(main)
