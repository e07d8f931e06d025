"""A document as static HTML, for notebooks."""

from html import escape

from rufes.document import Document
from rufes.ontology import leaves
from rufes.review.palette import hue


def render(document: Document) -> str:
    parts = []
    reached = 0
    for mention in document.mentions:
        types = leaves(mention.types) or ("",)
        start = max(mention.start, reached)
        label = f"{', '.join(name.rpartition('.')[2] for name in types)} {mention.entity}"
        parts += [
            escape(document.text[reached:start]),
            f'<mark title="{escape(" ".join([*types, mention.kind, *mention.labels]))}" '
            f'style="background:hsl({hue(types[0])} 75% 87%);color:#111;border-radius:3px;padding:1px 2px">'
            f'{escape(document.text[start : mention.end])}<small style="opacity:.65"> {escape(label)}</small></mark>',
        ]
        reached = max(reached, mention.end)
    body = "".join([*parts, escape(document.text[reached:])])
    # The classes keep MathJax from reading `$5 and $6` as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space:pre-wrap;line-height:1.9">{body}</div>'
