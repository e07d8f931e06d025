"""Which rules could match a mention or a document, so that cost follows the matches and not the rules."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

import re2

from rufes.document import Mention
from rufes.feedback.matching import Matcher, Text, spelling
from rufes.feedback.rules import regex_options
from rufes.ontology import lineage
from rufes.wordforms import content_words, head_word, lemmas

Key = tuple[object, ...]


class _Patterns:
    """Many regular expressions, searched in one pass."""

    def __init__(self, patterns: dict[int, str]) -> None:
        self._rules = list(patterns)
        self._set: Any = re2.Set.SearchSet(regex_options())
        for pattern in patterns.values():
            self._set.Add(pattern)
        self._set.Compile()

    def __call__(self, text: str) -> list[int]:
        return [self._rules[i] for i in self._set.Match(text) or ()] if self._rules else []


class RuleIndex:
    """Files each rule, by its position, under its most telling condition."""

    def __init__(self, matchers: Sequence[Matcher], searches_text: Sequence[bool]) -> None:
        self._rules: dict[Key, list[int]] = {}
        self._first_words: dict[str, list[int]] = {}
        patterns: tuple[dict[int, str], dict[int, str]] = {}, {}
        for n, (matcher, in_text) in enumerate(zip(matchers, searches_text, strict=True)):
            match = matcher.match
            if in_text and matcher.place:
                self._rules.setdefault(("text of", matcher.place[0]), []).append(n)
            elif in_text and match.text:
                for first in {word for phrase in match.text for word in spelling(phrase)[:1]}:
                    self._first_words.setdefault(first, []).append(n)
            elif match.regex and not (matcher.place or match.text or match.head or match.words):
                patterns[in_text][n] = match.regex
            else:
                for key in _keys(matcher):
                    self._rules.setdefault(key, []).append(n)
        self._mention_patterns, self._text_patterns = map(_Patterns, patterns)
        self._uses = {key[0] for key in self._rules}
        self._by_wording = lru_cache(maxsize=1 << 16)(self._look_up_wording)

    def for_text(self, text: Text) -> Iterator[int]:
        yield from self._rules.get(("text of", text.id), ())
        yield from self._text_patterns(text.text)
        for word in text.places.keys() & self._first_words.keys() if self._first_words else ():
            yield from self._first_words[word]

    def for_mention(self, mention: Mention, text: Text) -> list[int]:
        keys: list[Key] = [("span", text.id, mention.span), ("document", text.id)]
        if "before" in self._uses or "after" in self._uses:
            keys += zip(("before", "after"), text.neighbours(mention.span), strict=True)
        return self._by_wording(mention.text, mention.kind, mention.types) + self._under(keys)

    def _look_up_wording(self, string: str, kind: str, types: tuple[str, ...]) -> list[int]:
        keys: list[Key] = [("text", content_words(string)), ("head", head_word(string)), ("kind", kind), ("any",)]
        keys += [("word", word) for word in lemmas(string)]
        keys += [("type", above) for name in types for above in lineage(name)]
        return self._under(keys) + self._mention_patterns(string)

    def _under(self, keys: Iterable[Key]) -> list[int]:
        return [n for key in keys for n in self._rules.get(key, ())]


def _keys(matcher: Matcher) -> list[Key]:
    match = matcher.match
    if matcher.place:
        return [("span", *matcher.place)]
    choices: list[tuple[str, Iterable[object]]] = [
        ("text", matcher.texts),
        ("head", matcher.heads),
        ("word", [max(words, key=len) for words in matcher.words]),
        ("document", match.document),
        ("before", [word for words in matcher.before for word in words[-1:]]),
        ("after", [word for words in matcher.after for word in words[:1]]),
        ("type", match.type),
        ("kind", match.kind),
    ]
    return next(([(name, value) for value in values] for name, values in choices if values), [("any",)])
