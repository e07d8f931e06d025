"""UFET's metric, with the DECENT paper's breakdowns. Labels are boolean matrices [n_mentions, n_labels]."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rufes.document import KINDS, Document
from rufes.formats.ufet import read_ufet, read_vocabulary

_GRANULARITIES = {"coarse": slice(0, 9), "fine": slice(9, 130), "ultrafine": slice(130, None)}
_SHOTS = {"0 shots": (0, 0), "1 to 5 shots": (1, 5), "6 to 10 shots": (6, 10)}


class Split(NamedTuple):
    sentences: list[Document]
    gold: np.ndarray


def read_splits(folder: Path) -> tuple[list[str], Split, Split, Split]:
    """The labels, then the train, dev and test splits."""
    names = read_vocabulary(folder / "types.txt")
    index = {name: i for i, name in enumerate(names)}

    def split(name: str) -> Split:
        sentences = read_ufet(folder / f"{name}.jsonl")
        gold = np.zeros((len(sentences), len(names)), dtype=bool)
        for row, sentence in zip(gold, sentences):
            row[[index[label] for label in sentence.mentions[0].labels]] = True
        return Split(sentences, gold)

    return names, split("train"), split("dev"), split("test")


def choose(probabilities: np.ndarray, threshold: float) -> np.ndarray:
    """The labels that pass, or the likeliest if none does."""
    chosen: np.ndarray = probabilities >= threshold
    chosen[np.arange(len(chosen)), probabilities.argmax(1)] = True
    return chosen


def macro(chosen: np.ndarray, gold: np.ndarray) -> tuple[float, float, float]:
    """Precision and recall, each averaged over the mentions where it is defined, and their harmonic mean."""
    right = (chosen & gold).sum(1)
    counts = chosen.sum(1), gold.sum(1)
    return _with_f1(*((right[n > 0] / n[n > 0]).sum() / max((n > 0).sum(), 1) for n in counts))


def best_threshold(probabilities: np.ndarray, gold: np.ndarray) -> float:
    thresholds = [*np.arange(0.05, 0.951, 0.05).round(2).tolist(), 0.97, 0.985, 0.995]
    return float(max(thresholds, key=lambda threshold: macro(choose(probabilities, threshold), gold)[2]))


def breakdown(chosen: np.ndarray, split: Split, train: Split) -> Iterator[Sequence[object]]:
    """Rows of a name, precision, recall and F1, in percent. As in the paper, those by shots are micro-averaged."""
    gold, seen = split.gold, train.gold.sum(0)
    kinds = np.array([sentence.mentions[0].kind for sentence in split.sentences])
    rows = {"all": macro(chosen, gold)}
    rows |= {name: macro(chosen[:, part], gold[:, part]) for name, part in _GRANULARITIES.items()}
    rows |= {kind: macro(chosen[kinds == kind], gold[kinds == kind]) for kind in KINDS}
    for name, (least, most) in _SHOTS.items():
        part = (seen >= least) & (seen <= most)
        right = (chosen & gold)[:, part].sum()
        rows[name] = _with_f1(right / max(chosen[:, part].sum(), 1), right / max(gold[:, part].sum(), 1))
    return ([name, *(f"{100 * value:.1f}" for value in values)] for name, values in rows.items())


def _with_f1(precision: float, recall: float) -> tuple[float, float, float]:
    return precision, recall, 2 * precision * recall / (precision + recall or 1)
