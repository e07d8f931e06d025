"""LDC's Logical Text Format. Its offsets count code points from 0, and its ends are inclusive."""

from typing import Any

from lxml import etree

from rufes.document import Document, Segment, Span
from rufes.errors import InputError
from rufes.formats.text import tokenise, without_markup

MOST_CHARACTERS = 10_000_000
_REMEDY = "Export the file again, or run on its .rsd.txt source."


def parse_ltf(data: bytes, source: object, file_id: str) -> list[Document]:
    """The file's documents. One DOC takes `file_id`, as in NIST's tools; several take their own ids."""
    parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise InputError(source, f"is not well-formed XML ({error.msg})", _REMEDY) from error
    for entity in root.iter(etree.Entity):
        cause = f"uses the XML entity {entity.text}, which is never expanded"
        raise InputError(source, cause, "Write the character itself.", f"line {entity.sourceline}")
    docs = list(root.iter("{*}DOC"))
    if not docs:
        raise InputError(source, "is not LTF: it has no DOC element", "Give an LTF file, or plain text as .txt.")
    ids = [file_id] if len(docs) == 1 else [doc.get("id") for doc in docs]
    if len(set(ids)) < len(ids):
        raise InputError(source, "two of its DOCs have the same id, or none", "Give each its own id.")
    return [_Reader(source).document(doc, id) for doc, id in zip(docs, ids, strict=True)]


class _Reader:
    """Rebuilds a source text by laying each segment at its offset, with line feeds in the gaps."""

    def __init__(self, source: object) -> None:
        self._source = source
        self._pieces: list[str] = []
        self._length = 0

    def document(self, doc: Any, id: str | None) -> Document:
        if not id:
            raise self._fault(doc, "one of several DOCs has no id")
        elements = list(doc.iter("{*}SEG"))
        if not elements and any((text or "").strip() for e in doc.iter("{*}TEXT") for text in e.itertext()):
            raise self._fault(doc, "the text is in no SEG, so it has no offsets")
        parts = sorted((part for part in map(self._segment, elements) if part[1]), key=lambda part: part[0].start)
        for segment, text, element in parts:
            if segment.start < self._length:
                raise self._fault(element, "the SEG overlaps the one before it, so its offsets cannot be trusted")
            self._pieces += ["\n" * (segment.start - self._length), text]
            self._length = segment.end
        declared = doc.get("raw_text_char_length", "")
        length = min(int(declared), MOST_CHARACTERS) if declared.isdecimal() and len(declared) < 12 else 0
        text = "".join(self._pieces).ljust(length, "\n")
        return Document(id, text, without_markup(text, [segment for segment, _, _ in parts]))

    def _segment(self, element: Any) -> tuple[Segment, str, Any]:
        original = element.findtext("{*}ORIGINAL_TEXT")
        nodes = [node for node in element.iter("{*}TOKEN") if node.text]
        starts = [self._offset(node, "start_char") for node in nodes]
        start = self._offset(element, "start_char")
        if start is None and nodes and starts[0] is not None:
            start = starts[0] - max((original or "").find(nodes[0].text), 0)
        if start is None and not (original or nodes):
            start = 0
        if start is None or start < 0:
            raise self._fault(element, "neither the SEG nor its TOKENs have offsets, so mentions could not be placed")
        text = original if original is not None else self._spell(nodes, starts, start, element)
        end = self._offset(element, "end_char")
        # An end one too high is a producer that writes exclusive ends; the text's own length settles it.
        if original and end is not None and end - start not in (len(text) - 1, len(text)):
            raise self._fault(
                element, f"the SEG's offsets span {end - start + 1} characters but its text has {len(text)}"
            )

        tokens: list[Span] = []
        reached = start
        for node, token_start in zip(nodes, starts, strict=True):
            token = node.text
            if token_start is None:
                token_start = start + text.find(token, reached - start)
            if token_start < reached or not text.startswith(token, token_start - start):
                raise self._fault(node, f"the TOKEN {token[:40]!r} is not at its offset in the SEG's text")
            if text[reached - start : token_start - start].strip():
                tokens += self._untokenised(text, start, reached, token_start)
            reached = token_start + len(token)
            tokens.append((token_start, reached))
        tokens += self._untokenised(text, start, reached, start + len(text))
        return Segment(start, start + len(text), tuple(tokens)), text, element

    @staticmethod
    def _untokenised(text: str, offset: int, start: int, end: int) -> list[Span]:
        """Tokens for the part of a segment that the producer left without any."""
        return [(a + offset, b + offset) for a, b in tokenise(text, start - offset, end - offset)]

    def _spell(self, nodes: list[Any], starts: list[int | None], start: int, element: Any) -> str:
        """The text of a SEG without ORIGINAL_TEXT."""
        if not nodes and (element.text or "").strip():
            raise self._fault(element, "the SEG's text is in neither ORIGINAL_TEXT nor TOKENs")
        text = ""
        for node, token_start in zip(nodes, starts, strict=True):
            if token_start is None:
                raise self._fault(node, "the TOKEN has no offset and its SEG has no ORIGINAL_TEXT")
            text = text.ljust(token_start - start) + node.text
        return text

    def _offset(self, element: Any, name: str) -> int | None:
        value = element.get(name)
        if value is None:
            return None
        try:
            offset = int(value)
        except ValueError:
            raise self._fault(element, f"{name}={value[:40]!r} is not a whole number") from None
        if not -1 <= offset <= MOST_CHARACTERS:
            raise self._fault(element, f"{name}={offset} is outside the limit of 0 to {MOST_CHARACTERS:,}")
        return offset

    def _fault(self, element: Any, cause: str) -> InputError:
        return InputError(self._source, cause, _REMEDY, f"line {element.sourceline}")
