import pytest

import rufes

SEG = (
    '<SEG id="s" start_char="0" end_char="13"><ORIGINAL_TEXT>Ana\'s ship ran</ORIGINAL_TEXT>'
    '<TOKEN start_char="0" end_char="4">Ana\'s</TOKEN><TOKEN start_char="6" end_char="9">ship</TOKEN>'
    '<TOKEN start_char="11" end_char="13">ran</TOKEN></SEG>'
)
TOKENS = [(0, "Ana's"), (6, "ship"), (11, "ran")]


def ltf(body=SEG, head="", doc='id="x"'):
    return f"{head}<LCTL_TEXT><DOC {doc}><TEXT>{body}</TEXT></DOC></LCTL_TEXT>"


def seg(text, start=0, length=None):
    end = start + (length or len(text)) - 1
    return f'<SEG start_char="{start}" end_char="{end}"><ORIGINAL_TEXT>{text}</ORIGINAL_TEXT></SEG>'


@pytest.fixture
def tokens(write):
    def tokens(content):
        [document] = rufes.read(write("story.v1-a.ltf.xml", content))
        assert document.id == "story.v1-a"
        return [(a, document.text[a:b]) for segment in document.segments for a, b in segment.tokens]

    return tokens


SAME = {
    "clean": ltf(),
    "absent DTD": ltf(head='<?xml version="1.0"?>\n<!DOCTYPE LCTL_TEXT SYSTEM "ltf.v1.5.dtd">\n'),
    "another DOC id": ltf(doc='id="2020_x.rsd" lang="rus" raw_text_md5="unknown"'),
    "BOM and CRLF": "\ufeff" + ltf().replace("><", ">\r\n  <"),
    "blank line before the declaration": ltf(head='\n<?xml version="1.0" encoding="UTF-8"?>'),
    "UTF-16": ltf(head='<?xml version="1.0" encoding="UTF-16"?>').encode("utf-16"),
    "paragraphs": ltf(f"<P>{SEG}</P>"),
    "headline and dateline": f"<LCTL_TEXT><DOC><DATELINE>May</DATELINE><HEADLINE>{SEG}</HEADLINE></DOC></LCTL_TEXT>",
    "no TOKEN": ltf(seg("Ana's ship ran")),
    "no ORIGINAL_TEXT": ltf().replace("<ORIGINAL_TEXT>Ana's ship ran</ORIGINAL_TEXT>", ""),
    "no SEG offsets": ltf().replace(' start_char="0" end_char="13"', ""),
    "exclusive ends": ltf().replace('"4"', '"5"').replace('"9"', '"10"').replace('"13"', '"14"'),
    "a TOKEN left out": ltf().replace('<TOKEN start_char="6" end_char="9">ship</TOKEN>', ""),
    "a comment": ltf().replace("ship ran", "ship<!-- checked --> ran"),
}


@pytest.mark.parametrize("name", SAME)
def test_producers_quirks_read_alike(tokens, name):
    assert tokens(SAME[name]) == TOKENS


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (seg("Late", 7), [(7, "Late")]),
        (seg(" Edge ", 1), [(2, "Edge")]),
        (seg("One") + seg("Two", 3), [(0, "One"), (3, "Two")]),
        (seg("Two", 4) + seg("One"), [(0, "One"), (4, "Two")]),
        (seg("👹 Oni"), [(0, "👹"), (2, "Oni")]),
        (seg("\u200eA\tB\u2028C"), [(1, "A"), (3, "B"), (5, "C")]),
        (seg("B&amp;amp;Q sold", length=12), [(0, "B&amp;Q"), (8, "sold")]),
        (seg('&lt;post author="Bo"&gt;Hi&lt;/post&gt;', length=27), [(18, "Hi")]),
        ('<SEG><TOKEN start_char="2" end_char="7">Ao Lin</TOKEN></SEG>', [(2, "Ao Lin")]),
        ("", []),
    ],
)
def test_offsets_count_code_points_of_the_source(tokens, body, expected):
    assert tokens(ltf(body)) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (ltf()[:-9], "not well-formed"),
        ("", "not well-formed"),
        ("<html/>", "no DOC"),
        (ltf("<SEG><ORIGINAL_TEXT>Hi</ORIGINAL_TEXT><TOKEN>Hi</TOKEN></SEG>"), "neither the SEG nor its TOKENs"),
        (ltf().replace('"6"', '"7"'), "'ship' is not at its offset"),
        (ltf(seg("Short", length=9)), "span 9 characters"),
        (ltf(seg("One") + seg("Two", 2)), "overlaps"),
        (ltf().replace('"6"', '"six"'), "not a whole number"),
        (ltf("Loose text"), "in no SEG"),
    ],
)
def test_untrustworthy_files_are_refused_with_the_cause(tokens, content, cause):
    with pytest.raises(rufes.InputError, match=rf"story.v1-a.ltf.xml.*{cause}"):
        tokens(content)


def test_external_entities_are_never_resolved(tokens, write):
    secret = write("secret.ent", "swordfish")
    head = f'<!DOCTYPE LCTL_TEXT [<!ENTITY s SYSTEM "{secret.as_uri()}">]>'
    with pytest.raises(rufes.InputError, match="&s;") as refusal:
        tokens(ltf(seg("&s;", length=9), head))
    assert "swordfish" not in str(refusal.value)


def test_the_dtd_is_never_loaded(tokens, write):
    broken = write("ltf.dtd", "<!not a DTD")
    assert tokens(ltf(head=f'<!DOCTYPE LCTL_TEXT SYSTEM "{broken.as_uri()}">')) == TOKENS


def test_several_docs_take_their_own_ids(write):
    docs = "".join(f'<DOC id="{id}"><TEXT>{SEG}</TEXT></DOC>' for id in "ab")
    assert [d.id for d in rufes.read(write("both.ltf.xml", f"<LCTL_TEXT>{docs}</LCTL_TEXT>"))] == ["a", "b"]
