"""What the benchmarks share: the data folder, timers and Markdown tables."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import rufes

SAMPLE = Path(__file__).parent / "sample"


def gold_documents(folder: Path) -> list[rufes.Document]:
    return list(rufes.read_submission(folder / "gold.tab", folder / "ltf"))


def write_copies(documents: Sequence[rufes.Document], n_documents: int, folder: Path) -> list[rufes.Document]:
    """Repeats the documents under new ids, and writes them as text files."""
    folder.mkdir(parents=True)
    copies = [replace(documents[n % len(documents)], id=f"d{n:05}") for n in range(n_documents)]
    for copy in copies:
        (folder / f"{copy.id}.txt").write_text(copy.text, "utf-8", newline="")
    return copies


def count_tokens(documents: Iterable[rufes.Document]) -> int:
    return sum(len(segment.tokens) for document in documents for segment in document.segments)


def timed(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


class Process(NamedTuple):
    seconds: float
    megabytes: int
    output: str


def python(*arguments: object) -> Process:
    """Runs a new interpreter. Its peak memory is at least this process's, which Linux hands on, so keep that small."""
    began = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True)
    output = process.stdout.read() if process.stdout else ""
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{arguments} failed")
    return Process(time.perf_counter() - began, usage.ru_maxrss // 1024, output)


def show(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(f'{cell:.3f}' if isinstance(cell, float) else str(cell) for cell in row)} |", flush=True)
