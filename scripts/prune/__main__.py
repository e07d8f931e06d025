"""Prunes a model's encoder, and trains what is left to imitate the whole one on unlabelled text."""

import logging
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import numpy as np
import torch
import typer

import rufes
from rufes.config import EncoderConfig, KeptUnits
from rufes.encoding.int8 import measure_peaks
from rufes.encoding.pruning import as_mask
from rufes.encoding.runtimes import choose_device
from rufes.encoding.transformer import Transformer
from rufes.model import CARD, ENCODER, HEADS, PEAKS, Model
from rufes.training.checkpoint import Checkpoint
from scripts.prune.gates import Gates
from scripts.prune.groups import choose_groups, with_groups
from scripts.prune.imitation import Imitation
from scripts.prune.shares import Shares
from scripts.prune.text import Passages

_PASSAGE_TOKENS = 250, 650
_STEPS_PER_CHECKPOINT = 100
_STEPS_PER_SURVEYED_PASSAGE = 4
_PRUNING_STARTS, _PRUNING_ENDS = 0.03, 0.85
"""As shares of the steps."""


def widened(teacher: Transformer, rank: int) -> Transformer:
    """An encoder that computes the same, with adapters of a higher rank on every layer."""
    shape, config = teacher.base.config, teacher.config
    whole = KeptUnits(
        heads=as_mask(torch.ones(shape.num_attention_heads)), neurons=as_mask(torch.ones(shape.intermediate_size))
    )
    alpha = config.adapter_alpha * rank / config.adapter_rank
    update = {
        "n_frozen_layers": 0,
        "adapter_rank": rank,
        "adapter_alpha": alpha,
        "kept": (whole,) * len(teacher.layers),
    }
    student = Transformer(EncoderConfig(**dict(config) | update))
    weights = student.tuned_weights()
    for name, weight in teacher.tuned_weights().items():
        weights[name][: weight.shape[0], : weight.shape[1]] = weight
    return student


def pruned_card(start: Model, data_note: str) -> str:
    """The starting model's card, with the text that was imitated among its training data."""
    before, heading, after = (start.folder / CARD).read_text(encoding="utf-8").partition("## Choice of epoch")
    pruning = f"The encoder was then pruned, and trained to imitate the whole one on unlabelled text.\n{data_note}"
    before += "" if pruning in before else f"{pruning.strip()}\n\n"
    return f"{before}{heading}, before pruning{after.removeprefix(', before pruning')}"


def main(
    teacher_folder: Path,
    texts: list[Path],
    output: Annotated[Path, typer.Option()],
    keep: Annotated[float, typer.Option(help="The share of time to keep: with --groups, of the neurons'.")] = 0.56,
    init: Annotated[Path | None, typer.Option(help="A pruned model to train further. Its heads are kept.")] = None,
    groups: Annotated[int, typer.Option(min=1, help="With --init: prune the neurons apart for so many groups.")] = 1,
    rank: int = 80,
    steps: int = 800,
    rate: float = 2e-4,
    data_note: Annotated[str, typer.Option(help="What the card says of the text and its terms.")] = "",
    device: str = "auto",
) -> None:
    """Each of TEXTS, anything that `rufes run` reads, is drawn from equally often. The same command resumes."""
    if groups > 1 and not init:
        raise typer.BadParameter("--groups needs a pruned model. Prune without it first, and give that as --init.")
    checkpoint = Checkpoint(output, repr((teacher_folder, texts, keep, init, groups, rank, steps, rate)))
    place, model = choose_device(device), Model.open(teacher_folder)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    teacher = rufes.load(model=teacher_folder, runtime={"device": device})
    start = Model.open(init) if init else model
    student = (start.encoder() if init else widened(model.encoder(), rank)).to(place).eval()
    student = with_groups(student, groups) if groups > 1 else student
    imitation, sources = Imitation(teacher, model.heads().to(place)), [Passages(rufes.read(path)) for path in texts]
    gates = Shares(student) if groups > 1 else None if init else Gates(student)
    tuned = [weight for weight in student.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(tuned, betas=(0.9, 0.99), weight_decay=0, fused=True)
    weights = student.tuned_weights() | (gates.state if gates else {})
    progress, recent = checkpoint.restore(weights, optimiser), Counter()

    def draw(number: int) -> rufes.Document:
        rng = np.random.default_rng([number, steps])
        return rng.choice(sources).draw(rng.integers(*_PASSAGE_TOKENS), rng)

    if groups > 1 and not progress.n_steps:
        surveyed = [draw(steps + n) for n in range(1 + steps // _STEPS_PER_SURVEYED_PASSAGE)]
        choose_groups(student, gates, keep, surveyed, imitation)
    for step in range(progress.n_steps, steps):
        losses, done = imitation.losses(student, draw(step)), step / steps
        sum(losses.values()).backward()
        if gates:
            left = 1 - np.clip((done - _PRUNING_STARTS) / (_PRUNING_ENDS - _PRUNING_STARTS), 0, 1)
            gates.update(keep + (1 - keep) * left**2)
        torch.nn.utils.clip_grad_norm_(tuned, 2)
        optimiser.param_groups[0]["lr"] = rate * min(25 * done, 1, (1 - done) * (5 if gates else 1))
        optimiser.step()
        optimiser.zero_grad()
        recent.update({name: loss.item() / _STEPS_PER_CHECKPOINT for name, loss in losses.items()})
        if (step + 1) % _STEPS_PER_CHECKPOINT == 0:
            progress.n_steps = step + 1
            checkpoint.save(weights, optimiser, progress)
            logging.warning("Step %d: %s", step + 1, ", ".join(f"{name} {mean:.3f}" for name, mean in recent.items()))
            recent.clear()

    if not init:
        gates.cut()
    passages = [sources[0].draw(min(_PASSAGE_TOKENS), np.random.default_rng(n)) for n in range(32)]
    peaks = measure_peaks(student, [teacher.engine.splitter(passage).windows[0] for passage in passages])
    pruned = replace(start, folder=output, config=start.config.model_copy(update={"encoder": student.config}))
    card = pruned_card(start, data_note)
    pruned.save({ENCODER: student.tuned_weights(), HEADS: start.weights(HEADS), PEAKS: peaks}, card)
    checkpoint.remove()


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s")
    typer.run(main)
