"""Plain tables for the terminal."""

from collections.abc import Iterable, Sequence


def table(header: Sequence[str], rows: Iterable[Sequence[object]], n_text_columns: int = 1) -> str:
    """Text columns come first and align left. A float has three decimals."""
    cells = [header, *([f"{cell:.3f}" if isinstance(cell, float) else printable(cell) for cell in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join(
        "  ".join(
            cell.ljust(w) if i < n_text_columns else cell.rjust(w) for i, (cell, w) in enumerate(zip(row, widths))
        ).rstrip()
        for row in cells
    )


def printable(value: object) -> str:
    """Text with its control characters spelt out, so that a file's contents cannot steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(value))


def counted(count: int, noun: str, plural: str | None = None) -> str:
    return f"{count:,} {noun if count == 1 else plural or f'{noun}s'}"


def rule_report(counts: Iterable[Sequence[object]]) -> str:
    return table(["rule", "matches", "mentions changed"], counts)
