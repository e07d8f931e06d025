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


def _tune(run: Run, dev: Split, when: str) -> float:
    """Gives the best threshold on `dev`, and prints the F1 there."""
    probabilities = run.predict(dev)
    threshold = best_threshold(probabilities, dev.gold)
    f1 = macro(choose(probabilities, threshold), dev.gold)[2]
    print(f"{when}: {100 * f1:.1f} F1 on {len(dev.gold):,} dev mentions", flush=True)
    return threshold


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
        _tune(run, watched, f"Step {n_steps}")
    threshold = _tune(run, dev, "At the end")
    chosen = choose(run.predict(test), threshold)
    show([f"UFET test, threshold {threshold} from dev", "precision", "recall", "F1"], breakdown(chosen, test, train))


if __name__ == "__main__":
    typer.run(main)
