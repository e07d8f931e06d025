"""Trains DECENT on UFET and scores it on the test split. The same command resumes an interrupted run."""

from pathlib import Path

import torch
import typer

from eval.decent.network import Decent
from eval.decent.recipe import Recipe
from eval.decent.training import Run
from eval.report import show
from eval.ufet_metric import Split, best_threshold, breakdown, choose, macro, read_splits
from rufes.encoding.runtimes import choose_device
from rufes.formats.settings_file import read_settings
from rufes.training.checkpoint import Checkpoint

_N_WATCHED = 250


def main(recipe_file: Path, ufet: Path, output: Path, device: str = "auto") -> None:
    """UFET is the folder of its splits and types.txt. The weights are kept in OUTPUT.checkpoint."""
    recipe = read_settings(recipe_file, Recipe)
    names, train, dev, test = read_splits(ufet)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    model = Decent(recipe)
    run = Run(model.to(choose_device(device)), recipe, names, train, Checkpoint(output, recipe.model_dump_json()))
    watched = Split(dev.sentences[:_N_WATCHED], dev.gold[:_N_WATCHED])
    for n_steps in run.fit():
        scores = run.predict(watched)
        f1 = macro(choose(scores, best_threshold(scores, watched.gold)), watched.gold)[2]
        print(f"Step {n_steps}: {100 * f1:.1f} F1 on {len(watched.gold)} dev mentions", flush=True)
    on_dev = run.predict(dev)
    threshold = best_threshold(on_dev, dev.gold)
    print(f"Dev F1: {100 * macro(choose(on_dev, threshold), dev.gold)[2]:.1f}")
    chosen = choose(run.predict(test), threshold)
    show([f"UFET test, threshold {threshold} from dev", "precision", "recall", "F1"], breakdown(chosen, test, train))


if __name__ == "__main__":
    typer.run(main)
