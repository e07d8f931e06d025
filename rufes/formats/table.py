"""Tables as spreadsheets save them: .xlsx, or text with tabs, commas or semicolons."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from rufes.errors import InputError
from rufes.formats.files import check_size, read_bytes, read_text, writing

Line = tuple[int, list[str]]
_DELIMITERS = "\t,;|"
_MOST_WORKBOOK_BYTES = 200_000_000
_GUARD = "'"
NEEDS_GUARD = re.compile(r"""\s*[=+\-@'"]|[$.(]?\d[\d\s.,:/%e+)-]*$|(true|false)$""", re.IGNORECASE)
"""What a spreadsheet would run as a formula, or rewrite as a number, date or truth value."""


def readings(path: Path) -> Iterator[list[Line]]:
    """Each way to read the file as rows of trimmed cells: a workbook's sheets, or text cut at each delimiter."""
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        yield from _sheets(path)
        return
    text = read_text(path)
    for delimiter in _DELIMITERS:
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=delimiter != "\t")
        try:
            yield [(reader.line_num, [cell.strip() for cell in cells]) for cells in reader]
        except csv.Error as error:
            raise InputError(path, str(error), "Look for an unclosed quote.", f"line {reader.line_num}") from None


def column_name(cell: str) -> str:
    return "_".join(cell.lower().replace("-", " ").split())


def read_table(path: Path, required: Sequence[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row below the header that has the `required` columns, with its line number. Empty rows are passed over."""
    for lines in readings(path):
        for at, (header_line, cells) in enumerate(lines):
            header = [column_name(cell) for cell in cells]
            if not set(required) <= set(header):
                continue
            for name in filter(None, header):
                if header.count(name) > 1:
                    raise InputError(path, f"two columns are named {name}", "Remove one.", f"line {header_line}")
            for line, row in lines[at + 1 :]:
                if any(row[len(header) :]):
                    raise InputError(path, "has more cells than the header", "Quote or remove them.", f"line {line}")
                if any(row) and row != cells:
                    padded = [*row, *[""] * len(header)]
                    yield line, {name: cell.removeprefix(_GUARD) for name, cell in zip(header, padded)}
            return
    raise InputError(path, f"has no header row with the columns {', '.join(required)}", "Add one.")


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[str | int]]) -> None:
    """Writes UTF-8 with the mark that Excel needs. A leading apostrophe keeps a cell such as `=1+1` as text."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xls"):
        raise InputError(path, "is a workbook, which is not written", "End the name in .tsv or .csv.")
    with writing(path, "utf-8-sig") as stream:
        writer = csv.writer(stream, delimiter="," if path.suffix.lower() == ".csv" else "\t", lineterminator="\n")
        writer.writerow(header)
        writer.writerows(map(_guarded, row) for row in rows)


def _guarded(cell: str | int) -> str | int:
    return _GUARD + cell if isinstance(cell, str) and NEEDS_GUARD.match(cell) else cell


def _sheets(path: Path) -> list[list[Line]]:
    import openpyxl

    data = io.BytesIO(read_bytes(path, _MOST_WORKBOOK_BYTES))
    try:
        with zipfile.ZipFile(data) as archive:
            check_size(path, sum(member.file_size for member in archive.infolist()), _MOST_WORKBOOK_BYTES)
        book = openpyxl.load_workbook(data, read_only=True, data_only=True)
        return [
            [(n, ["" if cell is None else str(cell).strip() for cell in row]) for n, row in enumerate(sheet.values, 1)]
            for sheet in book.worksheets
        ]
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError) as error:
        raise InputError(path, f"is not a readable workbook ({error})", "Save it again as .xlsx.") from error
