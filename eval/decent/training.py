"""Fits DECENT to UFET's training split, and scores every label for a split's mentions."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from eval.decent.network import Decent, Encoded, Marked
from eval.decent.recipe import Recipe
from eval.ufet_metric import Split
from rufes.encoding.runtimes import has_fast_bf16
from rufes.training.checkpoint import Checkpoint

_LABELS_AT_ONCE = 256
_STEPS_PER_CHECKPOINT = 250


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


def chance_of_meeting(gold: np.ndarray, recipe: Recipe) -> np.ndarray:
    """[n_labels] how often a shared draw holds a wrong label: by lot, or as another mention's right one."""
    by_lot = min(recipe.n_negatives / (gold.any(0) | recipe.unseen_negatives).sum(), 1)
    chance: np.ndarray = 1 - (1 - by_lot) * (1 - gold.mean(0)) ** (recipe.batch_size - 1)
    return chance


def batches(sentences: Sequence[Marked], size: int, rng: np.random.Generator) -> list[np.ndarray]:
    """Sentences of like length go together, which saves padding."""
    order = np.argsort([len(sentence.ids) + rng.normal(0, 2) for sentence in sentences])
    groups = np.array_split(order, math.ceil(len(order) / size))
    return [groups[i] for i in rng.permutation(len(groups))]


class Run:
    def __init__(self, model: Decent, recipe: Recipe, names: list[str], train: Split, checkpoint: Checkpoint) -> None:
        self.model, self.recipe, self.names, self.checkpoint = model, recipe, names, checkpoint
        self.sentences, self.gold = [model.mark(sentence) for sentence in train.sentences], train.gold
        self.device = model.markers.device
        self.log_chance = torch.as_tensor(np.log(chance_of_meeting(self.gold, recipe)), device=self.device).float()
        self.fixed_labels = self._fix_labels() if recipe.frozen_labels else None

    def fit(self) -> Iterator[int]:
        """Trains to the end, and gives the number of steps taken at each checkpoint."""
        model, recipe = self.model, self.recipe
        tuned = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
        own_rates = {"encoder.": recipe.encoder_rate, "head.output.": recipe.output_rate or recipe.head_rate}
        rates = [
            next((r for part, r in own_rates.items() if name.startswith(part)), recipe.head_rate) for name in tuned
        ]
        optimiser = torch.optim.AdamW([{"params": [weight]} for weight in tuned.values()], fused=True)
        weights = {name: weight.detach() for name, weight in tuned.items()}
        progress = self.checkpoint.restore(weights, optimiser)
        epochs = (batches(self.sentences, recipe.batch_size, np.random.default_rng(n)) for n in range(recipe.n_epochs))
        steps = [batch for epoch in epochs for batch in epoch]
        for step in tqdm(range(progress.n_steps, len(steps)), disable=None):
            torch.manual_seed(step)
            model.train()
            self._loss(steps[step], np.random.default_rng(step)).backward()
            torch.nn.utils.clip_grad_norm_(tuned.values(), 1)
            for group, rate in zip(optimiser.param_groups, rates, strict=True):
                group["lr"] = rate * min((step + 1) / 0.1, (len(steps) - step) / 0.9) / len(steps)
            optimiser.step()
            optimiser.zero_grad()
            if (len(steps) - 1 - step) % _STEPS_PER_CHECKPOINT == 0:
                progress.n_steps = step + 1
                self.checkpoint.save(weights, optimiser, progress)
                yield progress.n_steps

    @torch.no_grad()
    def predict(self, split: Split) -> np.ndarray:
        """[n_mentions, n_labels] the probability of every pair."""
        model = self.model.eval()
        sentences = [model.mark(sentence) for sentence in split.sentences]
        probabilities = np.empty(split.gold.shape, dtype=np.float32)
        with self._mixed_precision():
            parts = [(part, self._labels(part[None])) for part in self._label_groups()]
            for batch in batches(sentences, 32, np.random.default_rng(0)):
                encoded = model.sentences([sentences[i] for i in batch])
                for part, labels in parts:
                    probabilities[batch[:, None], part] = model.head(*encoded, labels).float().sigmoid().cpu()
        return probabilities

    def _loss(self, batch: np.ndarray, rng: np.random.Generator) -> Tensor:
        drawn = draw_labels(self.gold[batch], self.gold.any(0) | self.recipe.unseen_negatives, self.recipe, rng)
        with self._mixed_precision():
            logits = self.model.head(*self.model.sentences([self.sentences[i] for i in batch]), self._labels(drawn))
        if self.recipe.shared_labels:
            # Without this, a label that is seldom drawn as a negative would learn odds that are too high.
            logits = logits - self.log_chance[drawn]
        targets = torch.as_tensor(np.take_along_axis(self.gold[batch], drawn, axis=1), device=self.device)
        return functional.binary_cross_entropy_with_logits(logits.float(), targets.float(), reduction="sum") / len(
            batch
        )

    def _labels(self, chosen: np.ndarray) -> Encoded:
        distinct, places = np.unique(chosen, return_inverse=True)
        if self.fixed_labels is None:
            labels = self.model.labels([self.names[i] for i in distinct])
        else:
            labels = Encoded.pad([self.fixed_labels[i] for i in distinct])
        return Encoded(labels.states[places], labels.mask[places])

    def _label_groups(self) -> list[np.ndarray]:
        lengths = [len(self.model.tokenizer.encode(f" {name}")) for name in self.names]
        return np.array_split(np.argsort(lengths, kind="stable"), math.ceil(len(lengths) / _LABELS_AT_ONCE))

    @torch.no_grad()
    def _fix_labels(self) -> dict[int, Tensor]:
        """Each label's untuned subword embeddings. Both sides are standardised, as training cannot align them."""
        model, rows = self.model.eval(), {}
        for part in self._label_groups():
            states, mask = model.labels([self.names[i] for i in part])
            rows |= {i: row[real] for i, row, real in zip(part.tolist(), states, mask, strict=True)}
        sentences, _ = model.sentences(self.sentences[:64])
        model.standardise_sentences.fit(sentences.states[sentences.mask])
        model.standardise_labels.fit(torch.cat(list(rows.values())))
        return {i: model.standardise_labels(row) for i, row in rows.items()}

    def _mixed_precision(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, enabled=has_fast_bf16(self.device))
