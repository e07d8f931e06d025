import pytest
from hypothesis import given
from hypothesis import strategies as st

import rufes
from rufes.ontology import leaves
from tests.samples import ONTOLOGY, clusters, marked

STORY = marked(
    "[Mayor|e1|PER] [Lind|e1|PER] shut Kell [Airport|e2|FAC] over [Norovirus|e3|IllHealth]. "
    "[She|e1|PER] told [Orr|e4|PER] that the [airports|e5|FAC] of Tarn were safe."
)


@pytest.fixture
def rules(write):
    def rules(*files):
        paths = [write(f"r{n}.yaml", "format: 1\nrules:\n" + text) for n, text in enumerate(files)]
        return rufes.load_rules(paths)

    return rules


def typed(document):
    return {mention.text: ";".join(leaves(mention.types)) for mention in document.mentions}


@pytest.mark.parametrize(
    ("match", "dropped"),
    [
        ("words: airport", ["Airport", "airports"]),
        ("words: port", []),
        ("text: AIRPORT", ["Airport"]),
        ("head: [airport, mayor], kind: NAM", ["Mayor", "Airport"]),
        ("regex: 'virus$'", ["Norovirus"]),
        ("type: PER, kind: pro", ["She"]),
        ("not_type: [PER, FAC]", ["Norovirus"]),
        ("before: that the", ["airports"]),
        ("after: shut", ["Lind"]),
        ("span: 'd:0-4'", ["Mayor"]),
        ("span: 'other:0-4'", []),
        ("document: other", []),
    ],
)
def test_conditions(rules, match, dropped):
    assert [m.text for m in rules(f"- {{match: {{{match}}}, drop: true}}")(STORY).dropped] == dropped


def test_a_type_reaches_the_whole_entity_with_its_ancestors(rules):
    revised = rules("- {id: mayors, match: {head: mayor}, set_type: PER.Politician.Mayor}")(STORY)
    for mention in revised.entities[0].mentions:
        assert mention.types == ("PER", "PER.Politician", "PER.Politician.Mayor")
        assert mention.rules == ("mayors: set_type",)
    assert revised.matches == {"mayors": 1}


def test_adding_and_removing_types(rules):
    revised = rules(
        "- {match: {text: Lind}, add_type: [PER.Artist.Painter, PER.Farmer]}\n"
        "- {match: {text: She}, remove_type: PER.Artist, scope: mention}"
    )(STORY)
    assert (typed(revised)["Mayor"], typed(revised)["She"]) == ("PER.Artist.Painter;PER.Farmer", "PER.Farmer")


def test_mentions_are_added_and_extended(rules):
    revised = rules("- {match: {text: tarn}, add: {type: GPE.City}}\n- {match: {text: Airport}, extent: Kell Airport}")
    assert typed(revised(STORY)).items() >= {"Tarn": "GPE.City", "Kell Airport": "FAC"}.items()


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("{match: {text: She}, split: true}", [["Mayor", "Lind"], ["She"], ["Orr"]]),
        ("{match: {text: She}, link: {text: Orr}}", [["Mayor", "Lind"], ["She", "Orr"]]),
        ("{match: {text: She}, merge: {text: Orr}}", [["Mayor", "Lind", "She", "Orr"]]),
    ],
)
def test_entities_are_split_and_joined(rules, rule, expected):
    revised = rules(f"- {rule}")(STORY)
    assert clusters(revised.with_mentions(m for m in revised.mentions if "PER" in m.types)) == expected


def test_later_rules_and_files_win_but_a_span_rule_beats_any_general_one(rules):
    first = "- {match: {span: 'd:0-4'}, set_type: PER.Student, scope: mention}\n"
    first += "- {match: {type: PER}, set_type: PER.Farmer}"
    revised = typed(rules(first, "- {match: {text: [Orr, Mayor]}, set_type: PER.Artist, scope: mention}")(STORY))
    assert [revised[name] for name in ("Mayor", "Lind", "Orr")] == ["PER.Student", "PER.Farmer", "PER.Artist"]


MATCHES = ["{type: PER}", "{type: FAC}", "{text: Orr}", "{kind: PRO}", "{head: airport}", "{span: 'd:6-9'}"]
ACTIONS = ["drop: true", "split: true", "set_type: FAC.Way", "set_type: PER", "add_type: PER.Farmer"]
ACTIONS += ["remove_type: FAC.Way", "extent: Mayor Lind", "merge: {type: PER}", "link: {text: Orr}"]
RULES = [f"- {{match: {match}, {action}}}" for match in MATCHES for action in ACTIONS]
RULES += ["- {match: {text: Tarn}, add: {type: PER}}", "- {match: {regex: 'K.ll'}, add: {type: FAC}}"]


@given(st.lists(st.sampled_from(RULES), min_size=1, max_size=7))
def test_any_rules_applied_twice_change_nothing_more(rules, chosen):
    apply = rules("\n".join(chosen))
    once = apply(STORY)
    assert apply(once).mentions == once.mentions
    assert all(m.types == ONTOLOGY.close(m.types) and m.text == once.text[m.start : m.end] for m in once.mentions)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ("{id: a, match: {head: x}, set_type: PER.Politican}", "rule 2 (a): the type 'PER.Politican' is not in the "),
        ("{match: {head: x}, set_type: airport}", "Did you mean FAC.TransportHub.Airport?"),
        ("{match: {haed: x}, drop: true}", "rule 2 match.haed: there is no such key. Did you mean head?"),
        ("{match: {}, drop: true}", "it would match every mention"),
        ("{match: {head: }, drop: true}", "`head` is empty"),
        ("{match: {head: x}}", "no action"),
        ("{match: {regex: '(x'}, drop: true}", "missing )"),
        ("{match: {span: d 3 4}, drop: true}", "is not a span"),
    ],
)
def test_a_bad_rule_is_refused_by_number_with_its_cause(rules, rule, message):
    with pytest.raises(rufes.InputError) as refusal:
        rules(f"- {{match: {{head: fine}}, drop: true}}\n- {rule}")
    assert message in str(refusal.value)


def test_words_that_yaml_would_convert_stay_words(rules):
    document = marked("[No|e1|PER] met [007|e2|PER].")
    assert not rules("- {match: {text: [no, 007]}, drop: true}")(document).mentions
