"""Trains DECENT on UFET and scores it on the test split. The same command resumes an interrupted run."""

import math
from pathlib import Path

import numpy as np
import torch
import typer
from pydantic import PositiveFloat, PositiveInt
from torch.nn import functional
from tqdm import tqdm

from eval.decent.network import Decent, Encoded
from eval.report import show
from eval.ufet_metric import Split, best_threshold, breakdown, choose, macro, read_splits
from rufes.config import EncoderConfig, FormatVersion, Settings, Share
from rufes.encoding.runtimes import choose_device, has_fast_bf16
from rufes.formats.settings_file import read_settings
from rufes.training.checkpoint import Checkpoint

_LABELS_AT_ONCE = 512
_EPOCHS_PER_CHECKPOINT = 10


class Recipe(Settings):
    """eval/recipes/decent.yaml says what each setting means."""

    format: FormatVersion
    encoder: EncoderConfig
    hidden_width: PositiveInt | None
    dropout: Share
    n_epochs: PositiveInt
    batch_size: PositiveInt
    encoder_rate: PositiveFloat
    head_rate: PositiveFloat
    n_negatives: PositiveInt
    cross_attention: bool
    unseen_negatives: bool
    shared_labels: bool


def draw_labels(gold: np.ndarray, allowed: np.ndarray, recipe: Recipe, rng: np.random.Generator) -> np.ndarray:
    """[n, k] the labels to score for each mention, or [1, k] if the batch shares them."""
    if recipe.shared_labels:
        negatives = rng.permutation(np.flatnonzero(allowed))[: recipe.n_negatives]
        return np.union1d(np.flatnonzero(gold.any(0)), negatives)[None]
    return np.array(
        [
            [rng.choice(np.flatnonzero(row)), *rng.choice(np.flatnonzero(allowed & ~row), recipe.n_negatives)]
            for row in gold
        ]
    )


def mixed_precision(model: Decent) -> torch.autocast:
    device = model.markers.device
    return torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bf16(device))


def fit(model: Decent, recipe: Recipe, names: list[str], train: Split, checkpoint: Checkpoint) -> None:
    tuned = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    groups = [[w for name, w in tuned.items() if name.startswith("encoder.") == side] for side in (True, False)]
    optimiser = torch.optim.AdamW([{"params": group} for group in groups], fused=True)
    weights = {name: weight.detach() for name, weight in tuned.items()}
    progress = checkpoint.restore(weights, optimiser)
    allowed = train.gold.any(0) | recipe.unseen_negatives
    epoch_steps = math.ceil(len(train.gold) / recipe.batch_size)
    n_steps = recipe.n_epochs * epoch_steps
    model.train()
    for step in tqdm(range(progress.n_steps, n_steps), disable=None):
        epoch, place = divmod(step, epoch_steps)
        batch = np.array_split(np.random.default_rng(epoch).permutation(len(train.gold)), epoch_steps)[place]
        torch.manual_seed(step)
        drawn = draw_labels(train.gold[batch], allowed, recipe, np.random.default_rng([epoch, step]))
        distinct, places = np.unique(drawn, return_inverse=True)
        with mixed_precision(model):
            labels = Encoded(*(part[places] for part in model.labels([names[i] for i in distinct])))
            logits = model.head(*model.sentences([train.sentences[i] for i in batch]), labels).float()
        targets = torch.as_tensor(np.take_along_axis(train.gold[batch], drawn, axis=1)).to(logits)
        functional.binary_cross_entropy_with_logits(logits, targets).backward()
        torch.nn.utils.clip_grad_norm_(tuned.values(), 1)
        for group, rate in zip(optimiser.param_groups, (recipe.encoder_rate, recipe.head_rate)):
            group["lr"] = rate * min((step + 1) / (0.1 * n_steps), (n_steps - step) / (0.9 * n_steps))
        optimiser.step()
        optimiser.zero_grad()
        if (n_steps - 1 - step) % (_EPOCHS_PER_CHECKPOINT * epoch_steps) == 0:
            progress.n_steps = step + 1
            checkpoint.save(weights, optimiser, progress)


@torch.inference_mode()
def predict(model: Decent, names: list[str], split: Split) -> np.ndarray:
    """[n_mentions, n_labels] the probability of every pair."""
    model.eval()
    with mixed_precision(model):
        parts = (model.labels(names[i : i + _LABELS_AT_ONCE]) for i in range(0, len(names), _LABELS_AT_ONCE))
        labels = [Encoded(part.states[None], part.mask[None]) for part in parts]
        batches = (model.sentences(split.sentences[i : i + 16]) for i in range(0, len(split.sentences), 16))
        rows = [torch.cat([model.head(*batch, part) for part in labels], dim=1) for batch in batches]
    return torch.cat(rows).float().sigmoid().cpu().numpy()


def main(recipe_file: Path, ufet: Path, output: Path, device: str = "auto") -> None:
    """UFET is the folder of its splits and types.txt. The weights are kept in OUTPUT.checkpoint."""
    recipe = read_settings(recipe_file, Recipe)
    names, train, dev, test = read_splits(ufet)
    torch.manual_seed(0)
    model = Decent(recipe.encoder, recipe.hidden_width, recipe.dropout, cross_attention=recipe.cross_attention)
    fit(model.to(choose_device(device)), recipe, names, train, Checkpoint(output, recipe.model_dump_json()))
    on_dev = predict(model, names, dev)
    threshold = best_threshold(on_dev, dev.gold)
    print(f"Dev F1: {100 * macro(choose(on_dev, threshold), dev.gold)[2]:.1f}")
    chosen = choose(predict(model, names, test), threshold)
    show([f"UFET test, threshold {threshold} from dev", "precision", "recall", "F1"], breakdown(chosen, test, train))


if __name__ == "__main__":
    typer.run(main)
