"""Finds where a rule's conditions hold."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import Any

import re2

from rufes.document import Document, Mention, Span
from rufes.feedback.rules import Match, regex_options
from rufes.wordforms import WORD, content_words, head_word, lemmas, plain

Words = tuple[str, ...]


@lru_cache(maxsize=1 << 16)
def spelling(text: str) -> Words:
    """Every word and punctuation mark, in lower case."""
    return tuple(plain(word).lower() for word in WORD.findall(text))


def contains(words: Words, part: Words) -> bool:
    return any(words[i : i + len(part)] == part for i in range(len(words) - len(part) + 1))


class Text:
    """A document's words, found only if a rule needs them."""

    def __init__(self, document: Document) -> None:
        self.id = document.id
        self.text = document.text
        self._tokens = [token for segment in document.segments for token in segment.tokens]

    @cached_property
    def _words(self) -> tuple[list[int], list[int], Words]:
        """Each word's start, end and form."""
        text = self.text
        spans = [
            span
            for a, b in self._tokens
            for span in ([(a, b)] if text[a:b].isalnum() else [found.span() for found in WORD.finditer(text, a, b)])
        ]
        return [a for a, _ in spans], [b for _, b in spans], tuple(plain(text[a:b]).lower() for a, b in spans)

    @cached_property
    def places(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for i, form in enumerate(self._words[2]):
            places.setdefault(form, []).append(i)
        return places

    def find(self, phrase: str) -> Iterator[Span]:
        """Where a phrase stands as whole words, whatever its case."""
        starts, ends, forms = self._words
        wanted = spelling(phrase)
        for i in self.places.get(wanted[0], ()) if wanted else ():
            if forms[i : i + len(wanted)] == wanted:
                yield starts[i], ends[i + len(wanted) - 1]

    def widen(self, span: Span) -> Span | None:
        """The whole tokens that a span touches."""
        first = bisect_left(self._tokens, span[0] + 1, key=lambda token: token[1])
        last = bisect_left(self._tokens, span[1], key=lambda token: token[0]) - 1
        return (self._tokens[first][0], self._tokens[last][1]) if first <= last else None

    def neighbours(self, span: Span) -> tuple[str, str]:
        starts, _, forms = self._words
        before, after = bisect_left(starts, span[0]), bisect_left(starts, span[1])
        return forms[before - 1] if before else "", forms[after] if after < len(forms) else ""

    def follows(self, offset: int, phrase: Words) -> bool:
        i = bisect_left(self._words[0], offset)
        return self._words[2][max(i - len(phrase), 0) : i] == phrase

    def precedes(self, offset: int, phrase: Words) -> bool:
        i = bisect_left(self._words[0], offset)
        return self._words[2][i : i + len(phrase)] == phrase


class Matcher:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.place = match.place
        self.texts = {content_words(text) for text in match.text}
        self.words = [lemmas(words) for words in match.words]
        self.heads = {head_word(head) for head in match.head}
        self.before = [spelling(words) for words in match.before]
        self.after = [spelling(words) for words in match.after]
        self.regex: Any = match.regex and re2.compile(match.regex, regex_options())

    def accepts(self, mention: Mention, text: Text) -> bool:
        match = self.match
        return (
            (not match.kind or mention.kind in match.kind)
            and (not match.type or has_type(mention, match.type))
            and (not match.not_type or not has_type(mention, match.not_type))
            and (not self.heads or head_word(mention.text) in self.heads)
            and (not self.words or any(contains(lemmas(mention.text), words) for words in self.words))
            and self._accepts_span(mention.span, text)
        )

    def search(self, text: Text) -> list[Span]:
        """The places in the text that fit, whether or not they are mentions."""
        found: Iterable[Span | None]
        if self.place:
            found = [self.place[1]] if self.place[1][1] <= len(text.text) else []
        elif self.match.text:
            found = (text.widen(span) for phrase in self.match.text for span in text.find(phrase))
        else:
            found = (text.widen(hit.span()) for hit in self.regex.finditer(text.text) if hit.end() > hit.start())
        return sorted({span for span in found if span and self._accepts_span(span, text, searched=True)})

    def _accepts_span(self, span: Span, text: Text, *, searched: bool = False) -> bool:
        string = text.text[span[0] : span[1]]
        return (
            (not self.place or self.place == (text.id, span))
            and (not self.match.document or text.id in self.match.document)
            and (not self.texts or content_words(string) in self.texts)
            and (not self.before or any(text.follows(span[0], words) for words in self.before))
            and (not self.after or any(text.precedes(span[1], words) for words in self.after))
            and (not self.regex or (searched and not (self.place or self.texts)) or bool(self.regex.search(string)))
        )


def has_type(mention: Mention, names: Iterable[str]) -> bool:
    """Whether the mention has one of these types, or one below it."""
    return any(own == name or own.startswith(f"{name}.") for name in names for own in mention.types)
