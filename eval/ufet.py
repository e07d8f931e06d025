"""The shipped re-typer on UFET, and its shortlist beside scoring every pair."""

import time
from pathlib import Path

import numpy as np
import torch
import typer

import rufes
from eval.report import show
from eval.ufet_metric import best_threshold, breakdown, choose, macro, read_splits
from rufes.encoding.runtimes import single_core_pool
from rufes.retyping.labels import LabelSet
from rufes.retyping.scorer import LabelScorer

_N_TIMED = 200


def main(data: Path) -> None:
    names, train, dev, test = read_splits(data / "ufet")
    pipeline, labels = rufes.load(), LabelSet.from_vocabulary(names)
    engine, n_shortlisted = pipeline.engine, pipeline.config.ultrafine.shortlist
    states, pool = engine.encode_phrases(labels.all_phrases), single_core_pool(engine.n_threads)

    def probabilities(sentences: list[rufes.Document], shortlist: int) -> np.ndarray:
        scorer = LabelScorer(engine.heads.retyper, labels, states, shortlist)
        score = torch.inference_mode()(lambda sentence: scorer.mentions(pipeline.encode(sentence), sentence.mentions))
        return np.concatenate(list(pool.map(score, sentences)))

    threshold = best_threshold(probabilities(dev.sentences, n_shortlisted), dev.gold)
    chosen = choose(probabilities(test.sentences, n_shortlisted), threshold)
    show([f"UFET test, threshold {threshold} from dev", "precision", "recall", "F1"], breakdown(chosen, test, train))
    rows = []
    for shortlist in (n_shortlisted, len(names)):
        began = time.perf_counter()
        chosen = choose(probabilities(dev.sentences[:_N_TIMED], shortlist), threshold)
        seconds, f1 = time.perf_counter() - began, macro(chosen, dev.gold[:_N_TIMED])[2]
        rows.append([f"{shortlist:,}", f"{seconds:.1f}", f"{100 * f1:.1f}"])
    show(["labels given cross-attention", f"seconds for {_N_TIMED} dev mentions", "F1"], rows)


if __name__ == "__main__":
    typer.run(main)
