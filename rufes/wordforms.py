"""Words, and the forms in which they are compared, whatever a producer's tokens or typography."""

import html
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

_CLITIC = r"['’](?i:s|m|d|t|re|ve|ll)\b"
_LETTER = r"[\p{L}\p{M}\p{N}]"
WORD = regex.compile(rf"{_CLITIC}|&(?:amp|lt|gt|quot|apos);|{_LETTER}+(?:\p{{Cf}}+{_LETTER}+)*|[^\s\p{{Cf}}\p{{Cc}}]")
"""A clitic, an XML escape, a run of letters and digits, or any other visible character."""

_FINAL_CLITIC = regex.compile(rf"(?<=\S)(?:{_CLITIC}|(?<=s)['’])$")
_INVISIBLE = regex.compile(r"\p{Cf}")
_QUOTES = str.maketrans("‘’“”", "''\"\"")
_PLURAL = re.compile(r"(?<=ss|sh|ch)es$|(?<=x)es$|(?<=us)es$|(?<=\w\w[^sui])s$")
_IRREGULAR = {"men": "man", "women": "woman", "children": "child", "knives": "knife", "houses": "house"}


def plain(word: str) -> str:
    """A word with straight quotes, composed accents, no XML escape and no invisible character."""
    if word.isascii() and word[:1] != "&":
        return word
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", html.unescape(word))).translate(_QUOTES)


def without_clitic(text: str) -> str:
    """`Iran's` gives `Iran`, and `we've` gives `we`."""
    return _FINAL_CLITIC.sub("", text)


@lru_cache(maxsize=1 << 16)
def content_words(text: str) -> tuple[str, ...]:
    """A mention's words in lower case, without punctuation or clitics; `U.S.` is the one word `us`."""
    undotted = regex.sub(r"(?<=\b\p{L})\.(?=\p{L}\b)", "", text)
    words = tuple(plain(word).lower() for word in WORD.findall(undotted) if word[0].isalnum())
    return words or (text,)


def singular(word: str) -> str:
    """A lower-case noun without its plural ending. Right often enough to compare nouns, not to print them."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith("oes") and len(word) > 6:
        return word[:-2]
    return _PLURAL.sub("", word)


@lru_cache(maxsize=1 << 16)
def lemmas(text: str) -> tuple[str, ...]:
    return tuple(singular(word) for word in content_words(text))


def head_position(words: Sequence[str]) -> int:
    """Where the head is: the last word, or the one before a preposition (`university` of Utah)."""
    for i, word in enumerate(words[1:]):
        if word in ("of", "for", "on", "in", "at"):
            return i
    return len(words) - 1


def head_word(text: str) -> str:
    words = lemmas(text)
    return words[head_position(words)]
