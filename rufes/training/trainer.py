"""The training loop. Each step is seeded by its number, so a resumed run equals an unbroken one."""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from tqdm import tqdm

from rufes.config import TrainingConfig
from rufes.encoding.runtimes import has_fast_bf16
from rufes.encoding.transformer import Transformer
from rufes.training.checkpoint import Checkpoint, Progress
from rufes.training.examples import Example
from rufes.training.objectives import Objectives

logger = logging.getLogger(__name__)

_N_STANDARDISING_EXAMPLES = 16


class Trainer:
    def __init__(
        self,
        config: TrainingConfig,
        encoder: Transformer,
        objectives: Objectives,
        examples: Sequence[Example],
        checkpoint: Checkpoint,
    ) -> None:
        self.config = config
        self.encoder = encoder
        self.heads = objectives.heads
        self.objectives = objectives
        self.examples = examples
        self.checkpoint = checkpoint
        self.device = encoder.base.device
        self.bf16 = config.precision == "bf16" or (config.precision == "auto" and has_fast_bf16(self.device))
        tuned = [weight for weight in encoder.parameters() if weight.requires_grad]
        # Decay would also free the CRFs' forbidden moves.
        decayed = {name: w for name, w in self.heads.named_parameters() if w.ndim == 2 and ".crf." not in name}
        others = [weight for name, weight in self.heads.named_parameters() if name not in decayed]
        self.parameters = [*tuned, *decayed.values(), *others]
        self.rates = (config.encoder_rate, config.head_rate, config.head_rate)
        groups: list[dict[str, Any]] = [
            {"params": tuned},
            {"params": list(decayed.values())},
            {"params": others, "weight_decay": 0.0},
        ]
        self.optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=config.weight_decay, fused=True)

    @property
    def weights(self) -> dict[str, Tensor]:
        """Everything that training changes, sharing memory with the networks."""
        parts = {"encoder": self.encoder.tuned_weights(), "heads": self.heads.state_dict()}
        return {f"{part}/{name}": weight for part, named in parts.items() for name, weight in named.items()}

    def fit_standardisers(self) -> None:
        """Sets the scales of new heads' inputs from the untuned encoder."""
        self.encoder.eval()
        with torch.no_grad():
            chosen = self._epoch(0)[:_N_STANDARDISING_EXAMPLES]
            self.heads.standardise.fit(torch.cat([states[1:-1] for n in chosen for states in self._encode(n)]))
        sets = [labels for labels in (self.objectives.types, self.objectives.ultrafine) if labels is not None]
        self.heads.retyper.standardise_labels.fit(torch.cat([labels.phrase_states for labels in sets]))

    def run(self, evaluate: Callable[[], dict[str, float]], *, show_progress: bool = False) -> Progress:
        """Trains to the end, and leaves the networks with the weights of the epoch that did best on dev."""
        progress = self.checkpoint.restore(self.weights, self.optimiser)
        epoch_steps = len(self._epoch(0))
        n_steps = epoch_steps * self.config.n_epochs
        with tqdm(total=n_steps, initial=progress.n_steps, unit="step", disable=None if show_progress else True) as bar:
            for epoch in range(len(progress.dev_scores), self.config.n_epochs):
                losses: Counter[str] = Counter()
                for number in self._epoch(epoch)[progress.n_steps - epoch * epoch_steps :]:
                    losses.update(self._step(number, progress.n_steps, n_steps), steps=1)
                    progress.n_steps += 1
                    bar.update()
                    if progress.n_steps % self.config.checkpoint_steps == 0:
                        self.checkpoint.save(self.weights, self.optimiser, progress)
                        count = losses.pop("steps")
                        means = ", ".join(f"{name} {total / count:.3f}" for name, total in losses.items())
                        logger.info("Step %d of %d: %s", progress.n_steps, n_steps, means)
                        losses.clear()
                self._finish_epoch(evaluate, progress)
        best = self.checkpoint.read("best")
        for name, weight in self.weights.items():
            weight.copy_(best[name])
        return progress

    def _finish_epoch(self, evaluate: Callable[[], dict[str, float]], progress: Progress) -> None:
        self.encoder.eval()
        self.heads.eval()
        scores = evaluate()
        progress.dev_scores.append(scores)
        if sum(scores.values()) >= max(sum(earlier.values()) for earlier in progress.dev_scores):
            progress.best_epoch = len(progress.dev_scores)
            self.checkpoint.write("best", self.weights)
        self.checkpoint.save(self.weights, self.optimiser, progress)
        summary = ", ".join(f"{name} {value:.3f}" for name, value in scores.items()) or "no dev set"
        logger.info("Epoch %d: %s", len(progress.dev_scores), summary)

    def _epoch(self, epoch: int) -> list[int]:
        """The examples of an epoch in their order: every document, and the ultrafine batches in rotation."""
        documents = [n for n, example in enumerate(self.examples) if not example.ultrafine]
        batches = [n for n, example in enumerate(self.examples) if example.ultrafine]
        batches = np.random.default_rng(self.config.seed).permutation(batches).tolist()
        n_drawn = round(len(batches) * self.config.ultrafine_share)
        drawn = [batches[(epoch * n_drawn + i) % len(batches)] for i in range(n_drawn)]
        order: list[int] = np.random.default_rng([self.config.seed, epoch]).permutation(documents + drawn).tolist()
        return order

    def _step(self, number: int, step: int, n_steps: int) -> dict[str, float]:
        rng = np.random.default_rng([self.config.seed, step, number])
        torch.manual_seed(int(rng.integers(1 << 62)))
        share = min((step + 1) / max(self.config.warmup * n_steps, 1), 1) * (1 - step / n_steps)
        for group, rate in zip(self.optimiser.param_groups, self.rates, strict=True):
            group["lr"] = rate * share
        self.encoder.train()
        self.heads.train()
        example = self.examples[number]
        objective = self.objectives.sentences if example.ultrafine else self.objectives.document
        losses = objective(self.heads.read(example.layout, self._encode(number)), example.document.mentions, rng)
        torch.autograd.backward(torch.stack(list(losses.values())).sum())
        norm = torch.nn.utils.clip_grad_norm_(self.parameters, self.config.max_gradient_norm, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()
        return {name: value.item() for name, value in (*losses.items(), ("gradient", norm))}

    def _encode(self, number: int) -> list[Tensor]:
        windows = self.examples[number].layout.windows
        with torch.autocast(self.device.type, torch.bfloat16, enabled=self.bf16):
            if self.encoder.config.n_frozen_layers == 0:
                return self.encoder.forward(windows)
            lower = self.checkpoint.cached(f"states-{number}", lambda: self._frozen_states(number))
            return self.encoder.upper(lower.to(self.device).split([len(window) for window in windows]))

    def _frozen_states(self, number: int) -> Tensor:
        was_training = self.encoder.training
        with torch.no_grad():
            states = torch.cat(self.encoder.eval().lower(self.examples[number].layout.windows))
        self.encoder.train(was_training)
        return states
