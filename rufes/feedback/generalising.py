"""Proposes rules that reach beyond the corrected documents, and keeps those that the evidence supports."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from rufes.document import group_by
from rufes.feedback.corrections import EXTRANEOUS, MISSING, WRONG_EXTENT, WRONG_TYPE, Correction
from rufes.feedback.matching import Text, contains
from rufes.ontology import Ontology, leaves, lineage, spell_out, top_level
from rufes.wordforms import content_words, head_word, lemmas, without_clitic

Fields = dict[str, Any]

SUPPORT_PER_COUNTEREXAMPLE = 3
N_DOCUMENTS = 3
"""A word's subtype varies from story to story, so a rule on it needs this many documents."""
N_MENTIONS = 2
"""A wrong top-level type is a grosser mistake: this many mentions in two documents, or twice as many in one."""
_SHORTEST_SUFFIX = 5


def new_mention(correction: Correction) -> Fields:
    kind = correction.kind or ("NAM" if correction.text[0].isupper() else "NOM")
    return {"type": leaves(correction.correct_types), "kind": kind}


class Generaliser:
    def __init__(self, corrections: Sequence[Correction], texts: Mapping[str, Text], ontology: Ontology) -> None:
        self._all = corrections
        self._texts = texts
        self._ontology = ontology
        # A pronoun's type is its entity's, and says nothing of the word.
        self._wrong_types = [c for c in corrections if c.error == WRONG_TYPE and c.kind != "PRO"]
        self._meanings: dict[tuple[str, ...], set[str]] = {}
        for name in ontology.names:
            for phrase in (*ontology.phrases(name), spell_out(name)):
                self._meanings.setdefault(lemmas(phrase), set()).add(name)

    def rules(self) -> Iterator[Fields]:
        """Broad rules come first, so that narrower ones override them."""
        yield from self._mention_rules()
        yield from self._term_rules()
        for head, group in group_by(self._wrong_types, lambda c: head_word(c.text)).items():
            yield from self._head_rules(head, group)
        yield from self._name_rules()

    def _term_rules(self) -> Iterator[Fields]:
        """Boros and Doucet's rule: a mention that holds an ontology term takes its type."""
        gained = {name for c in self._wrong_types for name in c.correct_types if name not in c.system_types}
        for name in sorted(name for name in gained if "." in name):
            term = lemmas(spell_out(name))
            if self._meanings[term] != {name}:
                continue  # A school or a bank may be a building or a body.
            forms = group_by(self._wrong_types, partial(_term_match, term))
            for form, holders in forms.items():
                support = [c for c in holders if name in c.correct_types and name not in c.system_types]
                match: Fields = dict(form)
                # A term that only modifies the head, as in `Airport Authority`, is weaker evidence.
                # So is one that stands alone, as `structure` may for any building.
                weak = match.keys() == {"words"} or all(lemmas(c.text) == term for c in support)
                if match and _n_documents(support) >= (2 if weak else 1):
                    other_top = any(top_level(name) not in c.system_types for c in support)
                    match |= {"not_type": name} if other_top else {"type": top_level(name), "not_type": name}
                    against = sum(name not in c.correct_types for c in holders)
                    yield from self._if_supported(
                        match, {"set_type" if other_top else "add_type": name}, support, against
                    )

    def _head_rules(self, head: str, group: list[Correction]) -> Iterator[Fields]:
        for tops, alike in group_by(group, lambda c: tuple(t for t in c.system_types if "." not in t)).items():
            match = {"head": head, **({"type": tops} if tops else {})}
            gross = [c for c in alike if not set(tops) & set(c.correct_types)]
            agreed = _agreed(gross)
            support = [c for c in gross if set(agreed) & set(c.correct_types)]
            if agreed and len(support) >= N_MENTIONS * (1 if _n_documents(support) > 1 else 2):
                match |= {} if tops else {"not_type": top_level(agreed[0])}
                yield from self._if_supported(match, {"set_type": leaves(agreed)}, support, len(alike) - len(support))
            elif tops:
                yield from self._subtype_rules(match, alike)

    def _subtype_rules(self, match: Fields, group: list[Correction]) -> Iterator[Fields]:
        names = {name for c in group for name in (*c.system_types, *c.correct_types) if "." in name}
        removed: set[str] = set()
        for name in sorted(name for name in names if top_level(name) in match["type"]):
            wanted = [c for c in group if name in c.correct_types]
            unwanted = [c for c in group if name not in c.correct_types]
            lacking = [c for c in wanted if name not in c.system_types]
            surplus = [c for c in unwanted if name in c.system_types]
            # Every correction showing the same type, with none against, is a habit of the system's.
            needed = 2 if len(surplus) == len(group) or len(lacking) == len(group) else N_DOCUMENTS
            if _n_documents(lacking) >= needed:
                yield from self._if_supported(match | {"not_type": name}, {"add_type": name}, lacking, len(unwanted))
            if _n_documents(surplus) >= needed and not removed & set(lineage(name)):
                for rule in self._if_supported(match | {"type": name}, {"remove_type": name}, surplus, len(wanted)):
                    removed.add(name)
                    yield rule

    def _name_rules(self) -> Iterator[Fields]:
        """A name means the same thing in the next story, unless it is a bare surname or two corrections disagree."""
        names = [c for c in self._wrong_types if c.kind == "NAM"]
        for words, group in group_by(names, lambda c: content_words(c.text)).items():
            types = leaves(group[0].correct_types)
            lasting = not any("SituationalRole" in name for name in types)
            tops = sorted({top_level(name) for c in group for name in (*c.system_types, *types)})
            distinctive = len(words) > 1 or (len(tops) == 1 and tops != ["PER"])
            if lasting and distinctive and all(leaves(c.correct_types) == types for c in group):
                match = {"text": without_clitic(group[0].text), "kind": "NAM", "type": tops}
                yield from self._if_supported(match, {"set_type": types}, group)

    def _mention_rules(self) -> Iterator[Fields]:
        for (error, words), group in group_by(self._all, lambda c: (c.error, content_words(c.text))).items():
            first = group[0]
            match = {"text": without_clitic(first.text)}
            distinctive = first.kind == "NAM" and len(words) > 1
            if first.kind == "PRO" or _n_documents(group) < (1 if distinctive else 2):
                continue
            if error == EXTRANEOUS:
                yield from self._if_supported(match, {"drop": True}, group)
            elif error == MISSING and (agreed := _agreed(group)):
                yield from self._if_supported(match, {"add": new_mention(first) | {"type": leaves(agreed)}}, group)
            elif error == WRONG_EXTENT and _n_documents(group) > 1:
                extents = {self._texts[c.document].text[slice(*c.correct_span or c.span)] for c in group}
                if len(extents) == 1:
                    yield from self._if_supported(match, {"extent": extents.pop()}, group)

    def _if_supported(
        self, match: Fields, action: Fields, support: list[Correction], against: int = 0
    ) -> Iterator[Fields]:
        against += max(map(self._n_counterexamples, support))
        weight = (
            len({(c.document, c.correct_types) for c in support}) if support[0].error == WRONG_TYPE else len(support)
        )
        if weight >= SUPPORT_PER_COUNTEREXAMPLE * against:
            examples = ", ".join(list(dict.fromkeys(f"{' '.join(c.text.split())} ({c.document})" for c in support))[:3])
            counts = f"{len(support)} correction(s) in {_n_documents(support)} document(s), {against} against"
            yield {"match": match, **action, "evidence": f"{counts}: {examples}"}

    def _n_counterexamples(self, correction: Correction) -> int:
        """Where the file does not say, each reviewed document that has the words but no such correction counts."""
        if correction.n_counterexamples is not None:
            return correction.n_counterexamples
        head = head_word(correction.text)
        corrected = {c.document for c in self._all if c.error == correction.error and head_word(c.text) == head}
        phrase = without_clitic(correction.text)
        return sum(id not in corrected and any(text.find(phrase)) for id, text in self._texts.items())


def _term_match(term: tuple[str, ...], correction: Correction) -> tuple[tuple[str, str], ...]:
    """The conditions that say how a mention holds a term: as its head, as other words, or ending a word."""
    words, head = ("words", " ".join(term)), ("head", term[-1])
    if contains(lemmas(correction.text), term):
        return (words,) if head_word(correction.text) != term[-1] else (head,) if len(term) == 1 else (words, head)
    pattern = rf"(?i)\B{re.escape(words[1])}(e?s)?\b"
    return (("regex", pattern),) if len(words[1]) >= _SHORTEST_SUFFIX and re.search(pattern, correction.text) else ()


def _n_documents(corrections: Iterable[Correction]) -> int:
    return len({correction.document for correction in corrections})


def _agreed(corrections: Sequence[Correction]) -> list[str]:
    """The types that most corrections give, each document's repeats counting once."""
    claims = {(c.document, c.correct_types) for c in corrections}
    votes = Counter(name for _, types in claims for name in types)
    return sorted(name for name, n in votes.items() if n > len(claims) / 2)
