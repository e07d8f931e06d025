"""rufes beside its peers on finenews blind, models loaded. Each runs in its own process, for its peak memory."""

import json
import statistics
import time
from collections import Counter
from pathlib import Path
from typing import Any

import typer

import rufes
from eval.report import count_tokens, python, show, timed

SYSTEMS = {
    "rufes": "rufes, whole pipeline",
    "fastcoref": "fastcoref, coreference only",
    "bert_ner": "bert-base-NER, names only",
    "papers": "the papers' design",
}
_N_FOR_PAPERS = 2


def main(data: Path, plot: Path | None = None, rounds: int = 5, only: str | None = None) -> None:
    if only:
        documents = list(rufes.read(data / "finenews/blind/ltf"))
        print(json.dumps(_stages(documents) if only == "stages" else _measure(only, documents)))
        return
    # A shared machine's speed drifts, so the systems take turns. The papers' design is too far behind to need it.
    turns = [name for _ in range(rounds) for name in (*SYSTEMS, "stages") if name != "papers"]
    runs: dict[str, list[dict[str, Any]]] = {}
    for name in (*turns, "papers"):
        run = python("-m", "eval.speed", data, "--only", name)
        runs.setdefault(name, []).append({"result": json.loads(run.output.splitlines()[-1]), "peak": run.megabytes})
    each = {name: sorted(run["result"]["rate"] for run in runs[name]) for name in SYSTEMS}
    rates = {name: statistics.median(each[name]) for name in SYSTEMS}
    rows = (
        [
            label,
            runs[name][0]["result"]["note"],
            f"{rates[name]:,.0f}",
            f"{each[name][0]:,.0f} to {each[name][-1]:,.0f}",
            f"{rates['rufes'] / rates[name]:.2f}x",
            max(run["peak"] for run in runs[name]),
        ]
        for name, label in SYSTEMS.items()
    )
    show(["system", "run with", "median tokens/s", "range", "rufes is", "peak MB"], rows)
    laps = [run["result"] for run in runs["stages"]]
    shares = {stage: [lap[stage] / sum(lap.values()) for lap in laps] for stage in laps[0]}
    summaries = {"median": statistics.median, "least": min, "most": max}
    show(["share", *shares], ([name, *(f"{of(s):.1%}" for s in shares.values())] for name, of in summaries.items()))
    if plot:
        _plot(rates, plot)


def _measure(name: str, documents: list[rufes.Document]) -> dict[str, object]:
    run: Any
    if name == "rufes":
        pipeline = rufes.load(runtime={"device": "cpu"})
        note, run = "default settings", lambda documents: list(pipeline.pipe(documents))
    else:
        from eval import peers

        note, run = getattr(peers, name)()
    if name == "papers":
        middle = sorted(documents, key=lambda document: len(document.text))[len(documents) // 2 :]
        documents = list(rufes.load().pipe(middle[:_N_FOR_PAPERS]))
    run([rufes.from_text("A short text warms the caches.")])
    return {"note": note, "rate": count_tokens(documents) / timed(lambda: run(documents))}


def _stages(documents: list[rufes.Document]) -> dict[str, float]:
    """Seconds in each part, on one thread and a third of the documents."""
    import torch

    pipeline = rufes.load(runtime={"device": "cpu", "threads": 1})
    torch.set_num_threads(1)
    engine = pipeline.engine
    seconds: Counter[str] = Counter()

    def lap(name: str, work: Any, *arguments: object) -> Any:
        began = time.perf_counter()
        result = work(*arguments)
        seconds[name] += time.perf_counter() - began  # type: ignore[assignment]
        return result

    with torch.inference_mode():
        for document in documents[::3]:
            layout = lap("splitting", engine.splitter, document)
            states = lap("encoder", lambda windows: list(engine.runtime(windows)), layout.windows)
            encoding = lap("splitting", engine.heads.read, layout, states)
            for name, stage in pipeline.stages:
                document = lap(name, stage, document, encoding)
    return dict(seconds)


def _plot(rates: dict[str, float], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 2.2), layout="tight")
    axes = figure.subplots()
    bars = axes.barh([SYSTEMS[name] for name in rates], list(rates.values()), color=["#2a6fb0", *["#a9b1ba"] * 3])
    axes.bar_label(bars, fmt="{:,.0f}", padding=3)
    axes.invert_yaxis()
    axes.set_xlabel("tokens a second")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    typer.run(main)
