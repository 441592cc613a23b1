"""Fixtures for the tests of `didcall ui` and `didcall report` in Chromium."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page

from stage.didcall import Didcall
from stage.pages import watched
from stage.programs import Sandbox
from stage.puppet import Puppet


@pytest.fixture
def didcall(binary: Path, tmp_path: Path) -> Didcall:
    return Didcall(binary, tmp_path / "store")


@pytest.fixture
def host(didcall: Didcall, sandbox: Sandbox) -> Iterator[Puppet]:
    with Puppet(didcall, sandbox).connected() as host:
        yield host


@pytest.fixture
def ui(browser: Browser, didcall: Didcall, sandbox: Sandbox) -> Iterator[Callable[..., Page]]:
    """Serves the test's store. `ui(path, **options)` opens it, as `watched` does."""
    command = [didcall.binary, "ui", "--store", didcall.store, "--no-open"]
    with sandbox.listening("ui", command) as url, contextlib.ExitStack() as pages:
        yield lambda path="/", **options: pages.enter_context(
            watched(browser, url.replace("/?", f"{path}?"), **options)
        )


@pytest.fixture
def report(browser: Browser, didcall: Didcall, sandbox: Sandbox) -> Iterator[Callable[..., Page]]:
    """`report(*arguments, **options)` writes a report of the test's store, and opens the file."""
    file = sandbox.work / "report.html"
    with contextlib.ExitStack() as pages:

        def report(*arguments: str, **options: object) -> Page:
            didcall.run(sandbox, "report", *arguments, "-o", file)
            return pages.enter_context(watched(browser, file.as_uri(), **options))

        yield report
