"""What holds for every page of didcall's, and a walk through all of them."""

import contextlib
import functools
from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

from playwright.sync_api import Browser, ConsoleMessage, Page, Request

from .programs import PATIENCE_SECONDS, provide

DESK = {"width": 1280, "height": 800}
PHONE = {"width": 360, "height": 740}


@contextlib.contextmanager
def watched(browser: Browser, url: str, **options: object) -> Iterator[Page]:
    """Opens a page that may log no error, break no policy, and ask nothing of anyone else.

    For a file, anyone else is everything but that file. The options are `new_context`'s.
    """
    own = url if url.startswith("file:") else f"http://{urlsplit(url).netloc}/"
    faults = []

    def note_message(message: ConsoleMessage) -> None:
        # This is also where the browser reports what the content security policy stopped.
        if message.type in ("error", "warning"):
            faults.append(f"{message.text} at {message.location['url']}")

    def note_request(request: Request) -> None:
        if not request.url.startswith((own, "data:")):
            faults.append(f"a request for {request.url}")

    with browser.new_context(**{"viewport": DESK, "locale": "en-US", **options}) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        context.on("console", note_message)
        context.on("request", note_request)
        context.on("weberror", lambda thrown: faults.append(str(thrown.error)))
        page = context.new_page()
        page.goto(url)
        yield page
    assert not faults, "\n".join(faults)


def crawl(page: Page, once_each: Callable[[str], str] = str) -> Iterator[str]:
    """Shows each view that links lead to, in the page's language, and yields its address.

    Of the addresses that `once_each` makes alike, it takes only the first.
    """
    links = page.locator("a[href]:not([download], [lang], .skip)")
    addresses, taken = [page.url], {once_each(page.url)}
    for address in addresses:
        response = page.goto(address)
        assert response.ok if response else page.locator(":target").is_visible(), address
        for link in links.evaluate_all("links => links.map(link => link.href)"):
            if once_each(link) not in taken:
                taken.add(once_each(link))
                addresses.append(link)
        yield address


def unfold(page: Page) -> None:
    page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")


def barriers(page: Page) -> list[str]:
    """What axe-core finds against WCAG 2.2 AA and its own best practices."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(_axe())
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
    options = {"runOnly": tags, "resultTypes": ["violations"], "preload": False}
    violations = page.evaluate("async it => (await axe.run(it)).violations", options)
    return [
        f"{rule['id']}: {node['html']} {node['failureSummary']}"
        for rule in violations
        for node in rule["nodes"]
    ]


def overhang(page: Page) -> int:
    """How many pixels the page scrolls sideways."""
    return page.locator("html").evaluate("root => root.scrollWidth - root.clientWidth")


@functools.cache
def _axe() -> str:
    return (provide("axe") / "node_modules" / "axe-core" / "axe.min.js").read_text()
