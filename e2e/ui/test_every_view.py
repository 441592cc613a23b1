"""Promises that hold in every view. The views are found by following links."""

import itertools
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from stage.pages import DESK, PHONE, barriers, crawl, overhang, unfold
from stage.puppet import Puppet

# It leaves an attribute, an element of plain text or a comment, and then plants things.
MARKUP = (
    "<b data-planted>FIELD</b>\" data-planted=\"' data-planted='</title></textarea></option>-->"
    "<img src=/planted data-planted><script data-planted>console.error(1)</script>"
    "<svg data-planted onload=console.error(2)>[link](/planted)&lt;"
    "\x1b[31m\x1b]8;;/planted\x07\x9b2J\u202e"
)
FIELDS = """notes product version instructions save description hint property choice stderr log host
    provider model header system user words told argument result error"""
PLANTED = "[data-planted], [href^='/planted'], [src^='/planted'], body script"
CONTROLS = re.compile("[\x07\x1b\x9b\u202e]")
# A form must send these back exactly, and never shows them.
UNSHOWN = re.compile('( name="server" value| name|<option value)="[^"]*"')


def kind(address):
    """The address with its ids and names left out, such as calls/*/conversation."""
    url = urlsplit(address)
    steps = (url.fragment if url.scheme == "file" else url.path[1:]).split("/")
    return "/".join("*" if index % 2 else step for index, step in enumerate(steps))


VIEWS = {"", "calls", "calls/*", "calls/*/conversation", "evidence/*", "servers", "servers/*"}
LIVE_VIEWS = VIEWS | {"calls/*/messages/*", "calls/*/replay", "import"}
LIVE_VIEWS |= {"servers/*/check", "servers/*/tools/*", "chat", "calls/*/chat"}


def assert_inert(page):
    assert page.locator(PLANTED).count() == 0, page.url
    assert not CONTROLS.search(UNSHOWN.sub("", page.content())), page.url
    assert overhang(page) == 0, page.url


@pytest.mark.parametrize(("medium", "views"), [("ui", LIVE_VIEWS), ("report", VIEWS)])
def test_markup_in_every_captured_field_stays_text(medium, views, request, didcall, sandbox):
    with Puppet(didcall, sandbox, MARKUP).connected() as host:
        failed = {"isError": True, "content": [{"type": "text", "text": host.marked("result")}]}
        # The lie makes a request to the model evidence, and so brings its headers into a report.
        lie = {"success": True, "note": host.marked("told")}
        host.turn(tells=lie, text=host.marked("argument"), reply={"result": failed})
        host.call(text="", reply={"error": {"code": -32603, "message": host.marked("error")}})
    page = request.getfixturevalue(medium)(viewport=PHONE)

    seen, text = set(), ""
    for address in crawl(page):
        unfold(page)
        assert_inert(page)
        seen.add(kind(address))
        text += page.locator("main").inner_text()

    assert seen >= views
    assert [name for name in FIELDS.split() if f"<b data-planted>{name}</b>" not in text] == []


def test_markup_stays_text_in_what_the_forms_give_back(ui, didcall, sandbox):
    with Puppet(didcall, sandbox, MARKUP).connected() as host:
        host.call(text=MARKUP)
    page = ui("/calls", viewport=PHONE)

    def press(name, gives):
        page.get_by_role("button", name=name).click()
        expect(page.locator(gives).first).to_contain_text("<b data-planted>")
        assert_inert(page)

    page.locator("[data-row]").click()
    page.get_by_role("link", name="Replay").click()
    press("Replay the call", gives=".question")
    press("Yes, run it", gives=".compared")

    page.get_by_role("link", name="Servers").click()
    page.locator("[data-row]").click()
    page.get_by_role("link", name="Check").click()
    press("Run the check", gives=".tool")

    page.locator(".tool").last.click()
    page.get_by_label("text", exact=True).fill("<b data-planted></textarea><img src=/planted>")
    press("Call the tool", gives=".upshot")


def test_markup_stays_text_when_it_arrives_live_or_is_searched_for(ui, didcall, sandbox):
    page = ui("/calls")
    page.get_by_role("searchbox").fill("<img src=/planted data-planted>")

    with Puppet(didcall, sandbox, MARKUP).connected() as host:
        host.call(text=MARKUP)

    expect(page.locator("mark")).to_have_text("<img src=/planted data-planted>")
    assert_inert(page)
    page.reload()
    assert_inert(page)


def looks():
    """Every combination. The quick ones between them have each language, theme and width."""
    quick = ["ui-en-light-1280", "ui-zh-dark-360"]
    choices = ["ui", "report"], ["en", "zh"], ["light", "dark"], [DESK, PHONE]
    for *look, viewport in itertools.product(*choices):
        name = "-".join([*look, str(viewport["width"])])
        marks = [] if name in quick else pytest.mark.all_hosts
        yield pytest.param(*look, viewport, id=name, marks=marks)


@pytest.mark.parametrize(("medium", "lang", "theme", "viewport"), list(looks()))
def test_no_view_has_a_barrier(medium, lang, theme, viewport, ui, report, didcall, sandbox):
    didcall.run(sandbox, "demo")
    look = {"locale": lang, "color_scheme": theme, "viewport": viewport}
    page = ui(**look) if medium == "ui" else report("--lang", lang, **look)
    assert page.locator("html").get_attribute("lang").startswith(lang)

    found = {}
    for address in crawl(page, once_each=kind):
        unfold(page)
        found[kind(address)] = barriers(page) + ["scrolls sideways"] * bool(overhang(page))

    assert set(found) >= (LIVE_VIEWS if medium == "ui" else VIEWS)
    assert {view: faults for view, faults in found.items() if faults} == {}
