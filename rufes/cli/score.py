import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rufes.cli import options
from rufes.cli.tables import table

if TYPE_CHECKING:
    from rufes.scoring.scores import Scores


def score(
    submission: options.Submission,
    gold: Annotated[Path, typer.Option(help="The gold .tab.")],
    json_file: Annotated[Path | None, typer.Option("--json", help="Write NIST's results.json here.")] = None,
    only: options.Only = None,
    exclude: Annotated[Path | None, typer.Option(help="A file of document ids, one a line: leave these out.")] = None,
    gold_documents: Annotated[bool, typer.Option("--gold-documents", help="Leave out documents with no gold.")] = False,
    by_kind: Annotated[bool, typer.Option("--by-kind", help="Show all seven mention filters.")] = False,
    by_type: Annotated[bool, typer.Option("--by-type", help="Show each type, and the commonest confusions.")] = False,
    intervals: Annotated[bool, typer.Option("--intervals", help="Show 95% bootstrap intervals.")] = False,
    compare: Annotated[Path | None, typer.Option(help="Another submission, for a paired comparison.")] = None,
    samples: Annotated[int, typer.Option(min=100, help="The number of bootstrap samples.")] = 1000,
    ontology: options.Ontology = None,
    run_id: Annotated[str | None, typer.Option(help="RunID in the JSON; by default the file's name.")] = None,
) -> None:
    """Score a submission as NIST does."""
    from rufes.formats.files import check_target, refuse_overwrite, writing
    from rufes.scoring import scorer
    from rufes.scoring.scores import FILTERS, METRICS

    def scored(path: Path, *, every_filter: bool) -> Scores:
        return scorer.score(
            path,
            gold,
            only=options.document_ids(only),
            exclude=options.document_ids(exclude) or (),
            gold_documents=gold_documents,
            ontology=ontology,
            filters=FILTERS if every_filter else FILTERS[:1],
        )

    if json_file:
        refuse_overwrite(check_target(json_file), submission, gold, compare)
    scores = scored(submission, every_filter=by_kind or json_file is not None)
    tables = [_summary(scores, scores.intervals(samples) if intervals else {})]
    if by_kind:
        tables.append(table(["F1", *FILTERS], ([m, *(_shown(scores, f"{f}:{m}") for f in FILTERS)] for m in METRICS)))
    if by_type:
        tables.append(table(["type", "gold", "system", "precision", "recall", "F1"], scores.types.scores()))
        tables.append(table(["gold type", "taken for", "mentions"], scores.types.confusions(), n_text_columns=2))
    if compare:
        gaps = scores.compare(scored(compare, every_filter=False), samples)
        rows = ([m, f"{g.difference:+.4f}", f"{g.low:+.4f} to {g.high:+.4f}", g.p_value] for m, g in gaps.items())
        tables.append(table([f"{submission.name} minus {compare.name}", "difference", "95% interval", "p"], rows))
    print("\n\n".join(tables))
    if json_file:
        with writing(json_file) as stream:
            json.dump(scores.results(run_id or submission.stem), stream, indent=4)


def _shown(scores: Scores, key: str) -> str:
    """To as many decimals as NIST prints."""
    return f"{scores[key]:.{4 if 'Types' in key else 3}f}"


def _summary(scores: Scores, intervals: dict[str, tuple[float, float]]) -> str:
    from rufes.scoring.scores import METRICS

    rows = []
    for metric in METRICS:
        parts = [scores.values.get(f"complete:{metric}:{part}", "") for part in ("precis", "recall")]
        interval = ["{:.3f} to {:.3f}".format(*intervals[metric])] if intervals else []
        rows.append([metric, *parts, _shown(scores, metric), *interval])
    return table(["metric", "precision", "recall", "score", *(["95% interval"] if intervals else [])], rows)
