"""Every command and API entry, timed on one document and on many."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir
from pathlib import Path

import typer

import rufes
from eval.report import SAMPLE, gold_documents, python, show, timed, write_copies
from rufes.feedback.rule_file import write_rules
from rufes.feedback.rules import Rule
from rufes.formats.ufet import read_vocabulary
from rufes.pipeline import DEFAULT_VOCABULARY

_N_LARGE, _N_LARGE_WITH_MODEL = 1000, 24
Entry = tuple[str, str | None, Callable[[], object]]
"""An API entry's name, the command that does the same, and the call."""


def _rules(n_rules: int) -> list[Rule]:
    """Rules on common type nouns, a quarter each by head, words, text and regular expression."""
    nouns = [noun.replace("_", " ") for noun in read_vocabulary(DEFAULT_VOCABULARY)]
    matches = ({("head", "words", "text", "regex")[n % 4]: nouns[n * len(nouns) // n_rules]} for n in range(n_rules))
    return [Rule.model_validate({"match": match, "add_type": "PER.Farmer"}) for match in matches]


def _without_model(documents: list[rufes.Document]) -> Iterator[Entry]:
    files = {"ltf": "text", "gold": "gold.tab"}
    yield "read", None, lambda: list(rufes.read("text"))
    yield "from_text", None, lambda: [rufes.from_text(document.text) for document in documents]
    yield "write", None, lambda: rufes.write(documents, "out.tab")
    yield "read_submission", None, lambda: list(rufes.read_submission("system.tab", "text"))
    yield "score", "score system.tab --gold gold.tab --by-kind", lambda: rufes.score("system.tab", "gold.tab")
    yield "validate", "validate system.tab --ltf text", lambda: rufes.validate("system.tab", ltf="text")
    command = "feedback errors system.tab --gold gold.tab --ltf text -o f.tsv"
    yield "list_errors", command, lambda: rufes.list_errors("system.tab", "f.tsv", **files)
    yield "learn", "feedback learn f.tsv --ltf text -o r.yaml", lambda: rufes.learn("f.tsv", "r.yaml", ltf="text")
    for n in (10, 1000):
        write_rules(Path(f"{n}.yaml"), _rules(n))
        command = f"feedback apply system.tab --rules {n}.yaml --ltf text -o out.tab"
        yield (
            f"apply_rules, {n:,} rules",
            command,
            lambda n=n: rufes.apply_rules("system.tab", "out.tab", rules=f"{n}.yaml", ltf="text"),
        )
    yield "load_rules, 1,000 rules", None, lambda: rufes.load_rules("1000.yaml")
    yield "export", "export system.tab --ltf text -o out.iob", lambda: rufes.export("system.tab", "out.iob", ltf="text")
    command = "view system.tab --gold gold.tab --ltf text -o page.html"
    yield "view", command, lambda: rufes.view("system.tab", "page.html", **files)
    if browser := shutil.which("chromium"):
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=browser).new_page()
            yield "the page: opening", None, lambda: page.goto(Path("page.html").resolve().as_uri())
            yield "the page: a search", None, lambda: page.fill("#search", "the")


def _with_model(documents: list[rufes.Document]) -> Iterator[Entry]:
    pipeline = rufes.load()
    yield "load", None, rufes.load
    yield "pipeline(text)", None, lambda: [pipeline(document.text) for document in documents]
    yield "pipe", None, lambda: list(pipeline.pipe(documents))
    yield "run", "run text -o out.tab", lambda: rufes.run("text", "out.tab")
    yield "type_spans", "type gold.tab --ltf text -o out.tab", lambda: list(map(pipeline.type_spans, documents))
    Path("t.yaml").write_text("n_epochs: 1")
    command = "train --ltf text --gold gold.tab --init default --config t.yaml -o a"
    yield (
        "train, one epoch",
        command,
        lambda: rufes.train(ltf="text", gold="gold.tab", init="default", config="t.yaml", output="b"),
    )


def main() -> None:
    gold = gold_documents(SAMPLE)
    system = list(rufes.load().pipe(gold))
    for entries, n_large in ((_without_model, _N_LARGE), (_with_model, _N_LARGE_WITH_MODEL)):
        cells: dict[str, list[str]] = {}
        for n in (1, n_large):
            with tempfile.TemporaryDirectory() as folder, chdir(folder):
                documents = write_copies(gold, n, Path("text"))
                rufes.write(documents, "gold.tab")
                rufes.write(
                    (d.with_mentions(system[i % len(system)].mentions) for i, d in enumerate(documents)), "system.tab"
                )
                for name, command, call in entries(documents):
                    whole = f"{python('-m', 'rufes', *command.split()).seconds:.1f}" if command else ""
                    cells.setdefault(name, []).extend([whole, f"{timed(call):.2f}"])
        header = ["seconds", *(f"{way}, {n:,}" for n in (1, n_large) for way in ("command", "API"))]
        show(header, ([name, *row] for name, row in cells.items()))


if __name__ == "__main__":
    typer.run(main)
