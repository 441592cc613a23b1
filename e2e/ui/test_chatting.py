"""The page's chat, with a scripted model and a real server."""

import contextlib
import json
import os
import signal
import sys
import threading

import pytest
from playwright.sync_api import expect

from stage.model import Call, ScriptedModel, chat
from stage.pages import DESK, PHONE, barriers, overhang, unfold, watched
from stage.programs import PROGRAMS, wait_until

KEY = "sk-Zq81Zq81Zq81Zq81Zq81Zq81"
# It leaves its process id, and does not start while there is a file named `down`.
START = 'test -e down && exit 1; echo $$ > pid; exec "$0" "$1"'
NOTES = {"command": "sh", "args": ["-c", START, sys.executable, str(PROGRAMS / "puppet_server.py")]}
FULL = {"result": {"isError": True, "content": [{"type": "text", "text": "The disk is full"}]}}
HOSTILE = """# Heading

**bold** <img src=/planted data-planted> [script](javascript:console.error(1)) [own](/planted)
![picture](http://pictures.invalid/a.png)

<script data-planted>console.error(2)</script>

| a | b |
|:-:|--:|
| 1 | 2 |

```"><b data-planted>
</code></pre><b data-planted>
```
"""


def save(text, **more):
    return Call("notes__save", json.dumps({"text": text, **more}))


class Chat:
    def __init__(self, page, model, ui, sandbox):
        self.page, self.model, self.ui, self.work = page, model, ui, sandbox.work
        self.box, self.log = page.locator("#message"), page.get_by_role("log")
        self.calls, self.servers = page.locator(".made"), page.locator(".roll")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def start(self):
        self.page.get_by_role("checkbox", name="notes").check()
        self.page.locator("#begin .primary").click()
        expect(self.servers.locator(".good")).to_be_attached()
        return self

    def say(self, text):
        self.box.fill(text)
        self.box.press("Enter")

    def hears(self, words):
        expect(self.log).to_contain_text(words)
        expect(self.page.locator("#stop")).to_have_count(0)

    def saved(self):
        file = self.work / "calls.jsonl"
        lines = file.read_text().splitlines() if file.exists() else []
        return [json.loads(line)["text"] for line in lines]

    def server_id(self):
        return int((self.work / "pid").read_text())


@pytest.fixture
def visit(browser, didcall, sandbox):
    """`visit(*script, **options)` opens the chat, with `notes` in the config of `folder`."""
    with contextlib.ExitStack() as running:

        def visit(*script, folder=sandbox.home, **options):
            (folder / ".cursor").mkdir()
            (folder / ".cursor/mcp.json").write_text(json.dumps({"mcpServers": {"notes": NOTES}}))
            model = running.enter_context(ScriptedModel(script))
            command = [didcall.binary, "ui", "--store", didcall.store, "--no-open"]
            command += ["--base-url", f"{model.url}/v1", "--model", "scripted"]
            ui = running.enter_context(sandbox.start("ui", command, {"DEEPSEEK_API_KEY": KEY}))
            printed = sandbox.stdout("ui").read_text
            wait_until(lambda: "\n" in printed(), "the page's address")
            url = printed().strip().replace("/?", "/chat?")
            return Chat(running.enter_context(watched(browser, url, **options)), model, ui, sandbox)

        yield visit


def is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def test_a_tool_runs_only_once_it_is_approved(visit):
    script = [save("a"), "First.", save("b"), "Second.", save("c"), save("d"), "Third."]
    it = visit(*script).start()

    it.say("Note a")
    expect(it.calls).to_contain_text('"text": "a"')
    it.page.reload()
    assert it.saved() == []
    it.press("Allow once")
    it.hears("First.")
    expect(it.calls.locator(".strip .good")).to_have_count(10)
    expect(it.calls).to_contain_text("Saved a")
    expect(it.box).to_be_focused()

    it.say("Note b")
    it.press("Deny")
    it.hears("Second.")
    expect(it.calls.nth(1).locator(".tag")).to_have_text("denied")

    it.say("Note c and d")
    it.press("Always allow")
    it.hears("Third.")
    assert it.saved() == ["a", "c", "d"]

    it.calls.first.get_by_role("link", name="See the whole call").click()
    it.page.get_by_role("link", name="Try in chat").click()
    it.page.get_by_label("System prompt").fill("Be brief.")
    it.press("Ask the model again")
    it.hears("Third.")
    system, *history = it.model.requests[-1]["messages"]
    assert "Be brief." in system["content"]
    assert history == it.model.requests[0]["messages"][1:]


@pytest.mark.parametrize(
    "look",
    [{"viewport": DESK}, {"viewport": PHONE, "locale": "zh", "color_scheme": "dark"}],
    ids=["en-light-desk", "zh-dark-phone"],
)
def test_a_failed_call_and_a_claim_of_success_are_marked_with_no_barrier(visit, look):
    it = visit(save("milk", reply=FULL), "I have saved the note.", **look).start()

    it.say("Note milk")
    expect(it.calls.locator(".primary")).to_be_visible()
    assert barriers(it.page) == []
    it.calls.locator(".primary").click()

    expect(it.calls).to_contain_class("bad")
    expect(it.calls.locator(".strip .bad").first).to_be_visible()
    expect(it.calls).to_contain_text("The disk is full")
    expect(it.page.locator(".by-model .remark")).to_be_visible()
    unfold(it.page)
    assert (barriers(it.page), overhang(it.page)) == ([], 0)


def test_a_server_goes_down_comes_back_and_ends_with_its_conversation(visit):
    it = visit(save("milk"), "Over.").start()

    (it.work / "down").touch()
    os.kill(it.server_id(), signal.SIGKILL)
    expect(it.servers.locator(".good")).to_have_count(0)
    (it.work / "down").unlink()
    it.press("Reconnect notes")
    expect(it.servers.locator(".good")).to_be_visible()
    it.say("Note milk")
    it.press("Allow once")
    it.hears("Over.")
    assert it.saved() == ["milk"]

    switch = it.page.get_by_role("switch", name="notes")
    switch.press("Space")
    expect(switch).not_to_be_checked()
    wait_until(lambda: not is_running(it.server_id()), "the server to be switched off")
    it.page.keyboard.press("Space")
    expect(it.servers.locator(".good")).to_be_visible()

    it.press("Close")
    expect(it.page.locator(".talks a")).to_have_count(1)
    assert not is_running(it.server_id())

    it.start().page.close()
    it.ui.terminate()
    it.ui.wait()
    assert not is_running(it.server_id())


def test_a_reply_streams_without_its_secret_and_without_disturbing_typing(visit, monkeypatch):
    stream, go_on = chat.stream, threading.Semaphore(0)

    def halting(*arguments):
        for number, event in enumerate(stream(*arguments)):
            if number in (3, 7):
                go_on.acquire()
            yield event

    monkeypatch.setattr(chat, "stream", halting)
    it = visit(f"It is {KEY} and more words follow here").start()

    it.box.fill("你好")
    it.box.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    it.box.press("Shift+Enter")
    it.box.press_sequentially("key?")
    it.box.press("Enter")
    expect(it.log).to_contain_text("It is")
    assert "Zq81" not in it.page.content()
    assert it.model.requests[0]["messages"][-1]["content"] == "你好\nkey?"

    it.page.keyboard.type("half a ")
    go_on.release()
    expect(it.log).to_contain_text("It is <hidden> and more")
    it.page.keyboard.type("thought")
    it.press("Stop")
    it.hears("and more")
    go_on.release()

    it.page.reload()
    expect(it.box).to_have_value("half a thought")
    expect(it.log).to_contain_text("It is <hidden> and more")
    expect(it.log).not_to_contain_text("here")
    assert "Zq81" not in it.page.content()


def test_hostile_markdown_stays_inert(visit):
    it = visit(HOSTILE, viewport=PHONE).start()

    it.say("<b data-planted>mine</b>")
    it.hears("</code></pre><b data-planted>")

    expect(it.log.locator("strong")).to_have_text("bold")
    expect(it.log).to_contain_text("<script data-planted>")
    expect(it.page.locator("[data-planted], main img, main script")).to_have_count(0)
    expect(it.log.get_by_role("link")).to_have_attribute("href", "http://pictures.invalid/a.png")
    assert overhang(it.page) == 0


def test_the_page_chooses_only_among_what_the_user_has_set_up(visit, sandbox):
    it = visit("Hello.", folder=sandbox.work)
    providers = it.page.get_by_label("Provider")
    expect(providers).to_contain_text("DeepSeek · key set")
    assert KEY not in it.page.content()

    providers.select_option("openai")
    it.press("Start the conversation")
    expect(it.page.get_by_role("alert")).to_contain_text("OPENAI_API_KEY")

    providers.select_option(index=0)
    it.page.get_by_role("checkbox", name="notes").check()
    it.press("Start the conversation")
    expect(it.page.locator(".question")).to_contain_text("puppet_server.py")
    assert not (it.work / "pid").exists()
    it.press("Yes, run it")
    expect(it.servers).to_contain_text("connected")

    with ScriptedModel(["Elsewhere."]) as other:
        fields = {"provider": "given", "model": "another", "base_url": f"{other.url}/v1"}
        assert it.page.request.post(it.page.url, form=fields).ok
        it.say("Hello?")
        it.hears("Hello.")
    assert it.model.requests[0]["model"] == "another"
