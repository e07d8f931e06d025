"""`rufes score` on all seven filters beside whole-corpus neleval, on synthetic documents of 150 mentions."""

import random
import tempfile
from pathlib import Path

import typer

from eval.report import python, show
from rufes.document import KINDS
from rufes.formats.ontology_file import read_ontology
from rufes.formats.tab import Row, TabFile, format_row
from rufes.scoring.neleval_adapter import MEASURES, type_label
from rufes.scoring.scores import FILTERS

_NELEVAL = f"""
import collections, collections.abc, sys, numpy
collections.Sequence, numpy.int = collections.abc.Sequence, int
from neleval.evaluate import Evaluate
for name in {FILTERS}:
    Evaluate(f"{{sys.argv[1]}}/system-{{name}}", f"{{sys.argv[1]}}/gold-{{name}}", {list(MEASURES)})()
"""


def write_corpus(folder: Path, n_documents: int) -> None:
    """The system misses a span, mistypes it or mislinks it, each one time in ten."""
    rng, ontology = random.Random(0), read_ontology()
    types = [";".join(ontology.path(name)) for name in ontology.names]
    with (folder / "gold.tab").open("w") as gold, (folder / "system.tab").open("w") as system:
        for d in range(n_documents):
            entity_types = rng.choices(types, k=100)
            for m in range(150):
                e = int(100 * rng.random() ** 2)
                row = Row(0, "run", f"m{m}", "x", f"d{d}", 9 * m, 9 * m + 5, f"e{e}", entity_types[e], "", "0.9")
                row = row._replace(kind=rng.choice(KINDS))
                slips = [{"end": row.end + 1}, {"types": rng.choice(types)}, {"entity": f"e{rng.randrange(100)}"}]
                gold.write(format_row(row))
                system.write(format_row(row._replace(**rng.choice([*slips, *[{}] * 7]))))


def _convert(folder: Path, side: str, name: str) -> None:
    tab = TabFile(folder / f"{side}.tab")
    rows = [row for d in tab.documents for row in tab.rows(d) if name == "complete" or row.kind in name]
    fields = ([r.document, r.start, r.end - 1, f"NIL{r.document}{r.entity}", 1, type_label(r.types)] for r in rows)
    (folder / f"{side}-{name}").write_text("".join("\t".join(map(str, line)) + "\n" for line in fields))


def main(sizes: list[int]) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for n in sizes:
            write_corpus(folder, n)
            runs = {
                "rufes score": python(
                    "-m", "rufes", "score", folder / "system.tab", "--gold", folder / "gold.tab", "--by-kind"
                )
            }
            if n <= 100:
                for name in FILTERS:
                    _convert(folder, "system", name)
                    _convert(folder, "gold", name)
                runs["neleval, without the type metrics"] = python("-c", _NELEVAL, folder)
            rows += [[tool, f"{n:,}", f"{run.seconds:.1f}", run.megabytes] for tool, run in runs.items()]
    show(["tool", "documents", "seconds", "peak MB"], rows)


if __name__ == "__main__":
    typer.run(main)
