import os
import shutil

import pytest

import gridbfs


def give_up(reason):
    (pytest.fail if os.environ.get("GRIDBFS_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def chromium():
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        give_up("Playwright is not installed; it is the 'browser' extra")
    path = shutil.which(os.environ.get("GRIDBFS_CHROMIUM", "chromium"))
    if path is None:
        give_up("there is no chromium on the PATH; GRIDBFS_CHROMIUM may name one")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def visit(chromium, tmp_path):
    """Opens a pack from its file, offline. An error in the page, or a request, fails the test."""
    contexts, faults = [], []

    def open_pack(puzzles, title=None, script="", **options):
        path = tmp_path / f"pack{len(contexts)}.html"
        gridbfs.save(puzzles, path, title)
        options.setdefault("reduced_motion", "reduce")
        contexts.append(chromium.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url == path.as_uri() or faults.append(asked.url))
        page.goto(path.as_uri())
        page.wait_for_selector("body[data-state]")
        return page

    yield open_pack
    for context in contexts:
        context.close()
    assert faults == []
