"""axe-core on every page of the Showcase."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from harness import open_live

LOOKS = {"light": ("light", 1000), "dark phone": ("dark", 375)}


def findings(page):
    options = {"resultTypes": ["violations"]}
    return [
        f"{page.url}: {violation['id']} at {node['target']}: {node['failureSummary']}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.fixture(params=LOOKS)
def page(context, request):
    scheme, width = LOOKS[request.param]
    page = context.new_page()
    # A colour in the middle of a transition is not the one that anyone reads.
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})
    return page


def test_no_page_has_a_serious_finding_or_scrolls_sideways(page, showcase):
    page.goto(showcase.url)
    paths = page.locator(".demos a").evaluate_all("links => links.map((link) => link.pathname)")
    assert len(paths) >= 10
    found = findings(page)
    for path in paths:
        open_live(page, showcase.url + path)
        found += findings(page)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            found.append(f"{path} scrolls sideways")
    assert found == []


def test_messages_and_rows_have_no_serious_finding(page, showcase):
    open_live(page, f"{showcase.url}/form")
    page.click("#submit")
    expect(page.locator("#name")).to_have_attribute("aria-invalid", "true")
    found = findings(page)

    open_live(page, f"{showcase.url}/todos")
    page.keyboard.type("Spin\nWeave\n")
    page.get_by_role("checkbox", name="Weave").check()
    expect(page.locator("li.completed")).to_have_count(1)
    assert found + findings(page) == []
