"""The shipped re-typer on UFET, and its shortlist beside scoring every pair."""

import time
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
import typer

import rufes
from eval.report import show
from eval.ufet_metric import best_threshold, breakdown, choose, macro, read_splits
from rufes.encoding.runtimes import single_core_pool
from rufes.encoding.states import Encoding
from rufes.retyping.labels import LabelSet
from rufes.retyping.scorer import LabelScorer

_N_TIMED = 200


def main(data: Path) -> None:
    names, train, dev, test = read_splits(data / "ufet")
    pipeline, labels = rufes.load(), LabelSet.from_vocabulary(names)
    engine, n_shortlisted = pipeline.engine, pipeline.config.ultrafine.shortlist
    states, pool = engine.encode_phrases(labels.all_phrases), single_core_pool(engine.n_threads)
    scorers = {n: LabelScorer(engine.heads.retyper, labels, states, n) for n in (n_shortlisted, len(names))}

    def probabilities(sentences: list[rufes.Document], encodings: Iterable[Encoding], shortlist: int) -> np.ndarray:
        score = torch.inference_mode()(scorers[shortlist].mentions)
        return np.concatenate(list(pool.map(score, encodings, (sentence.mentions for sentence in sentences))))

    on_dev, on_test = (
        probabilities(split.sentences, pool.map(pipeline.encode, split.sentences), n_shortlisted)
        for split in (dev, test)
    )
    threshold = best_threshold(on_dev, dev.gold)
    chosen = choose(on_test, threshold)
    show([f"UFET test, threshold {threshold} from dev", "precision", "recall", "F1"], breakdown(chosen, test, train))
    rows, sentences, began = [], dev.sentences[:_N_TIMED], time.perf_counter()
    encodings = list(pool.map(pipeline.encode, sentences))
    encoding_seconds = time.perf_counter() - began
    for shortlist in scorers:
        began = time.perf_counter()
        chosen = choose(probabilities(sentences, encodings, shortlist), threshold)
        seconds, f1 = time.perf_counter() - began, macro(chosen, dev.gold[:_N_TIMED])[2]
        rows.append([f"{shortlist:,}", f"{seconds:.2f}", f"{seconds + encoding_seconds:.2f}", f"{100 * f1:.1f}"])
    show(["labels given cross-attention", f"seconds for {_N_TIMED} dev mentions", "with the encoder", "F1"], rows)


if __name__ == "__main__":
    typer.run(main)
