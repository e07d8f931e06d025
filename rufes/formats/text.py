"""Plain text to paragraphs and tokens, split as LDC splits them: `Iran's` is one token, a hyphen another."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from rufes.document import Document, Segment, Span

_LETTERS = r"[\p{L}\p{M}\p{N}]+(?:\p{Cf}+[\p{L}\p{M}\p{N}]+)*"
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|Prof|Sen|Sens|Rep|Reps|Gov|Gen|Lt|Col|Maj|Capt|Sgt|Adm|Rev|St|Mt|Ft|Jr|Sr|Inc|Corp|Co|Ltd|Bros|"
    "Ave|Blvd|Ala|Ariz|Calif|Colo|Conn|Fla|Ga|Ky|Md|Mich|Minn|Neb|Nev|Okla|Pa|Tenn|Va|Vt|Wis|Wyo"
)
_TOKEN = regex.compile(
    rf"""
    https?://[^\s<>"]*[\w/]
    | (?: (?:\p{{L}}\.){{2,}} | (?:{_ABBREVIATIONS}|\p{{Lu}})\.(?!\w) ) (?:['’]s\b)?
    | {_LETTERS} (?: (?:['’]|&(?:amp;)?|(?<=\d)[.,:](?=\d)|\.(?=(?:com|org|net|gov|edu)\b)) {_LETTERS} )*
    | &(?:amp|lt|gt|quot|apos);
    | [^\s\p{{Cf}}\p{{Cc}}]
    """,
    regex.VERBOSE,
)
_BREAK = r"(?:\r\n|\r(?!\n)|[\n\v\f\x85\u2028\u2029])"
_LINE = regex.compile(r"\S(?:[^\n\r\v\f\x85\u2028\u2029]*\S)?")
_BLANK_LINE = regex.compile(rf"{_BREAK}\s*?{_BREAK}")
_SENTENCE_END = regex.compile(r"""(?<!\b(?:\p{L}|\p{Lu}\p{L}{1,3}))[.!?]["'”’)]*$""")
_WRAP_WIDTHS = range(40, 133)
_NAME = r"[A-Za-z][\w:.-]*+"
_ATTRIBUTE = rf"""\s++{_NAME}\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_MARKUP = regex.compile(rf"</?{_NAME}(?:{_ATTRIBUTE})*+\s*+/?>|<\?xml[^<>]*+>|<!(?:DOCTYPE|--)[^<>]*+>")


def from_text(text: str, id: str = "text") -> Document:
    """A document with this exact text."""
    segments = [Segment(start, end, tokenise(text, start, end)) for start, end in _paragraphs(text)]
    return Document(id, text, without_markup(text, segments))


def tokenise(text: str, start: int, end: int) -> tuple[Span, ...]:
    return tuple(match.span() for match in _TOKEN.finditer(text, start, end))


def without_markup(text: str, segments: Sequence[Segment]) -> tuple[Segment, ...]:
    """Drops the tokens inside tags such as `<post author="x">`, which count in offsets but are not prose."""
    edges = [edge for match in _MARKUP.finditer(text) for edge in match.span()]
    if not edges:
        return tuple(segments)

    def outside(token: Span) -> Iterator[Span]:
        start, end = token
        cuts = [start, *edges[bisect_right(edges, start) : bisect_right(edges, end - 1)], end]
        return ((a, b) for a, b in zip(cuts, cuts[1:]) if a < b and bisect_right(edges, a) % 2 == 0)

    return tuple(replace(s, tokens=tuple(part for t in s.tokens for part in outside(t))) for s in segments)


def _paragraphs(text: str) -> Iterator[Span]:
    """Each line is a paragraph, except that lines wrapped at a margin are joined."""
    lines = [match.span() for match in _LINE.finditer(text)]
    margin = max((end - start for start, end in lines if " " in text[start:end]), default=0)
    wrapped = margin in _WRAP_WIDTHS
    opening = None
    for (start, end), following in zip(lines, [*lines[1:], None]):
        opening = start if opening is None else opening
        if following and not _BLANK_LINE.search(text, end, following[0]):
            next_word = text[following[0] : following[1]].split(maxsplit=1) or [""]
            full = wrapped and end - start + 1 + len(next_word[0]) > margin - 2
            if next_word[0][:1].islower() or (full and not _SENTENCE_END.search(text[start:end])):
                continue
        yield opening, end
        opening = None
