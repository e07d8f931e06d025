import shutil

import pytest

import rufes
from tests.samples import clusters, marked

MARKUP = "<b></script><img src=x onerror=alert(1)>&lt;"
SYSTEM = f"👹 [Ann|a|PER] Roe met [Bo|b|ORG] at [noon|c|LOC]. [She|b|PER] left Tarn for [=1+1|d|ORG]. {MARKUP}"
SYSTEM += " [Ann|a|PER]"
GOLD = SYSTEM.replace("[Bo|b|ORG]", "[Bo|b|PER]").replace("[noon|c|LOC]", "noon")


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome") or pytest.skip("needs Chromium")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, tmp_path, write):
    documents = [marked(SYSTEM), marked("A [ferry|a|VEH] sank.", "other")]
    for document in documents:
        write(f"text/{document.id}.txt", document.text)
    rufes.write(documents, tmp_path / "system.tab")
    rufes.write([marked(GOLD)], tmp_path / "gold.tab")
    rufes.view(tmp_path / "system.tab", tmp_path / "a.html", ltf=tmp_path / "text", gold=tmp_path / "gold.tab")
    page, events = browser.new_page(), []
    page.set_default_timeout(20_000)
    for name in ("pageerror", "dialog", "request"):
        page.on(name, lambda event, name=name: events.append((name, event)))
    page.goto((tmp_path / "a.html").as_uri())
    yield page
    assert [name for name, _ in events] == ["request"], events
    page.close()


def mention(page, text):
    return page.locator("#text mark", has_text=text).first


def select(page, text):
    page.evaluate("text => { getSelection().collapse(document.getElementById('text'), 0); find(text, true); }", text)
    page.dispatch_event("#text", "mouseup")
    page.evaluate("getSelection().removeAllRanges()")


def test_markup_stays_text(page):
    assert page.text_content("#text") == marked(SYSTEM).text
    assert page.locator("#text :not(mark)").count() == 0


def test_a_click_lights_the_whole_entity(page):
    mention(page, "Bo").click()
    assert page.locator("#text .lit").all_text_contents() == ["Bo", "She"]


def test_search_and_filters(page):
    page.select_option("#error-filter", "extraneous")
    assert page.locator("#text .error").all_text_contents() == ["noon"]
    page.select_option("#error-filter", "")
    page.select_option("#type-filter", "VEH")
    assert page.text_content("#document-id") == "other"
    page.fill("#search", "tarn")
    assert page.text_content("#n-documents") == "0 of 2 documents"


def test_corrections_download_as_feedback_that_mends_the_submission(page, tmp_path):
    mention(page, "=1+1").click()
    page.fill("#types", "APP")
    page.click("#retype")
    mention(page, "noon").click()
    page.click("#drop")
    mention(page, "She").click()
    page.click("#link")
    mention(page, "Ann").click()
    mention(page, "Ann").click()
    page.click("#extend")
    select(page, "Ann Roe")
    select(page, "Tarn")
    page.fill("#types", "GPE.City")
    page.click("#add")
    with page.expect_download() as download:
        page.click("#download")
    download.value.save_as(tmp_path / "feedback.tsv")
    assert "\t'=1+1\t" in (tmp_path / "feedback.tsv").read_text("utf-8")

    rufes.learn(tmp_path / "feedback.tsv", tmp_path / "rules.yaml", ltf=tmp_path / "text")
    revised = rufes.load_rules(tmp_path / "rules.yaml")(marked(SYSTEM))
    assert clusters(revised) == [["Ann Roe", "She", "Ann"], ["Bo"], ["Tarn"], ["=1+1"]]
    assert [entity.types for entity in revised.entities[2:]] == [("GPE", "GPE.City"), ("APP",)]


def test_a_notebook_shows_mentions_and_escapes_text():
    html = marked(SYSTEM)._repr_html_()
    assert (html.count("<mark"), "<b>" in html, "&lt;b&gt;" in html) == (6, False, True)
