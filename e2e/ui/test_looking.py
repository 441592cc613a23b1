"""Finding out what happened: from the first screen to the bytes, live and from a report."""

import base64
import re
import struct

import pytest
from playwright.sync_api import expect

from stage.pages import barriers

FAILURE = re.compile("never reached .* told the model that it succeeded")
LIE = '{"success":true}'


def rows(page):
    return page.locator("tbody [data-row]")


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


@pytest.mark.parametrize("medium", ["ui", "report"])
def test_a_failure_leads_to_its_evidence_highlighted(medium, request, didcall, sandbox):
    didcall.run(sandbox, "demo")
    page = request.getfixturevalue(medium)()

    expect(page.get_by_role("heading", level=1)).to_contain_text("4 problems")
    follow(page, FAILURE)
    expect(page.get_by_role("heading", level=1)).to_contain_text(FAILURE)
    expect(page.locator(".sequence .missing:visible")).to_contain_text("tools/call")

    follow(page, "the host told the model")
    evidence = page.locator(".raw mark:visible").first
    expect(evidence).to_be_in_viewport()
    assert LIE in evidence.text_content().replace("\\", "")


def test_a_new_call_appears_with_no_reload(ui, request):
    problems, calls = ui(), ui("/calls")
    expect(problems.get_by_role("heading", level=1)).to_have_text("Nothing is recorded yet")
    assert barriers(problems) == []
    calls.get_by_role("searchbox").fill("milk")

    host = request.getfixturevalue("host")
    host.call(text="milk")
    expect(rows(calls)).to_have_text(["save"])
    expect(calls.get_by_role("searchbox")).to_be_focused()

    host.call(text="eggs", reply={"error": {"code": -32603, "message": "The disk is full"}})
    expect(problems.get_by_role("article")).to_contain_text("The disk is full")


def test_filters_and_search_narrow_the_list_and_stay_in_the_address(ui, host, didcall, sandbox):
    didcall.run(sandbox, "demo", "fabricated-success")
    host.call(text="明天去买牛奶")
    host.call(text="Bread")
    page = ui("/calls")
    expect(rows(page)).to_have_count(3)

    page.get_by_label("Outcome").select_option("failed")
    expect(rows(page)).to_have_count(1)
    page.get_by_label("Server").select_option("notes")
    expect(page.get_by_text("No calls to show.")).to_be_visible()
    page.get_by_label("Outcome").select_option("")
    expect(rows(page)).to_have_text(["save", "save"])

    for typed, found in [("bread", "Bread"), ("牛奶", "牛奶")]:
        page.get_by_role("searchbox").fill(typed)
        expect(page.locator("mark")).to_have_text([found])
    page.reload()
    expect(page.get_by_role("searchbox")).to_have_value("牛奶")
    expect(rows(page)).to_have_count(1)


def test_the_keyboard_alone_reaches_a_call_and_its_messages(ui, host):
    host.call(text="milk")
    host.call(text="eggs")
    page = ui()

    def tab_to(target):
        for _ in range(40):
            page.keyboard.press("Tab")
            if target.and_(page.locator(":focus")).count():
                return expect(target).to_have_css("outline-style", "solid")
        pytest.fail(f"Tab never reaches {target}")

    page.keyboard.press("2")
    page.wait_for_url("**/calls?*")
    page.keyboard.type("jjk")
    expect(rows(page).first).to_be_focused()
    page.keyboard.type("/milk")
    expect(rows(page)).to_have_count(1)
    tab_to(rows(page))
    page.keyboard.press("Enter")
    page.wait_for_url("**/calls/*")
    tab_to(page.locator(".messages summary").first)
    page.keyboard.press("Enter")
    expect(page.locator(".messages pre:visible")).to_contain_text("milk")


def test_the_theme_and_the_language_outlast_a_link(ui):
    page = ui(color_scheme="light")

    page.get_by_role("button", name="Switch between light and dark").click()
    follow(page, "中文")
    follow(page, "服务器")

    expect(page.get_by_role("heading", level=1)).to_have_text("服务器")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


@pytest.mark.parametrize("medium", ["ui", "report"])
def test_a_picture_is_shown_and_svg_stays_text(medium, request, host):
    gif = b"GIF89a" + struct.pack("<HH3x", 3, 2) + b",\0\0\0\0\3\0\2\0\x80\0\0\0\0\0\0\2\2\x84_\0;"
    svg = b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    pictures = [
        {"type": "image", "mimeType": f"image/{kind}", "data": base64.b64encode(data).decode()}
        for kind, data in [("svg+xml", svg), ("gif", gif)]
    ]
    host.call(text="cat", reply={"result": {"content": pictures}})
    page = request.getfixturevalue(medium)()

    follow(page, "Calls")
    follow(page, "save")

    expect(page.locator("img")).to_have_js_property("naturalWidth", 3)
    expect(page.locator(".sides").last).to_contain_text("[image]")
    expect(page.locator(".messages")).to_contain_text("image/svg+xml")


def test_a_20_mb_result_makes_a_small_page(ui, host):
    host.call(text="ten bytes ", times=20_000_000 // len("Saved ten bytes "))
    page = ui("/calls")

    follow(page, "save")

    expect(page.locator(".sides .cut")).to_contain_text(re.compile(r"19,?9\d\d,?\d{3} more bytes"))
    assert len(page.content()) < 500_000


def test_a_result_that_is_cut_short_downloads_whole(ui, host):
    answer = host.call(text="milk", times=10_000)["result"]["content"][0]["text"]
    page = ui("/calls")
    follow(page, "save")

    with page.expect_download() as download:
        follow(page, "Download all of it")

    assert answer in download.value.path().read_text()
