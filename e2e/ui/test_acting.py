"""What the page does besides showing: replay, check, call a tool, and import."""

import json

from playwright.sync_api import expect

from stage.pages import barriers


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def test_an_edited_replay_runs_only_once_it_is_confirmed(ui, host):
    host.call(text="milk")
    page = ui("/calls")
    page.get_by_role("link", name="save").click()
    page.get_by_role("link", name="Replay").click()

    page.get_by_label("Arguments").fill('{"text": "牛奶"}')
    press(page, "Replay the call")
    expect(page.locator(".question")).to_contain_text("牛奶")
    assert host.received() == [{"text": "milk"}]
    assert barriers(page) == []

    press(page, "Yes, run it")
    expect(page.locator(".compared")).to_contain_text("Saved 牛奶")
    page.reload()
    assert host.received() == [{"text": "milk"}, {"text": "牛奶"}]
    assert barriers(page) == []


def test_a_check_leads_to_a_form_that_calls_the_tool(ui, host):
    page = ui("/servers/notes")
    page.get_by_role("link", name="Check").click()
    press(page, "Run the check")
    expect(page.get_by_role("heading", name="Providers and hosts")).to_be_visible()
    assert barriers(page) == []

    page.get_by_role("link", name="save").click()
    page.get_by_label("times", exact=True).fill("2")
    page.get_by_label("property").select_option(label="other")
    press(page, "Call the tool")
    expect(page.get_by_label("text", exact=True)).to_have_accessible_description(
        "text is required. hint"
    )
    assert barriers(page) == []

    page.get_by_label("text", exact=True).fill("milk")
    press(page, "Call the tool")
    expect(page.locator(".upshot")).to_contain_text("Saved milkSaved milk")
    assert host.received() == [{"text": "milk", "times": 2, "property": "other"}]
    assert barriers(page) == []


def test_a_dropped_har_is_imported(ui):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "publish"}}
    error = {"jsonrpc": "2.0", "id": 1, "error": {"code": -32603, "message": "The disk is full"}}
    call, error = ({"mimeType": "application/json", "text": json.dumps(it)} for it in [call, error])
    entry = {
        "startedDateTime": "2026-01-01T00:00:00Z",
        "request": {"method": "POST", "url": "http://127.0.0.1/mcp", "postData": call},
        "response": {"status": 200, "content": error},
    }
    page = ui()

    files = page.evaluate_handle("new DataTransfer()")
    har = json.dumps({"log": {"entries": [entry]}})
    files.evaluate("(files, har) => files.items.add(new File([har], 'chat.har'))", har)
    page.dispatch_event("main", "dragover", {"dataTransfer": files})
    expect(page.get_by_text("Drop to import")).to_be_visible()
    page.dispatch_event("main", "drop", {"dataTransfer": files})

    expect(page.locator(".upshot")).to_contain_text("chat.har")
    assert barriers(page) == []
    page.get_by_role("link", name="See the problems").click()
    expect(page.get_by_role("article")).to_contain_text("The disk is full")
