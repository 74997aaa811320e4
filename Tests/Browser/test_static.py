"""Documents that need no server, and pages that need no client."""

from urllib.request import urlopen

from playwright.sync_api import expect

from harness import open_live, wait_until_live


def test_a_written_document_stands_alone(page, site, tmp_path):
    file = tmp_path / "letter.html"
    with urlopen(f"{site.url}/static/document") as response:
        file.write_bytes(response.read())
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(file.as_uri())

    expect(page).to_have_title("Grüße")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("h1")).to_have_text("Hallo, Zoë <b>")
    expect(page.locator("input")).to_have_value("Zoë <b>")
    expect(page.locator("body")).to_have_css("margin-top", "0px")
    assert page.evaluate("document.compatMode") == "CSS1Compat"
    assert page.locator("script").count() == 0
    assert "data-weft" not in page.inner_html("body")
    assert requests == [file.as_uri()]


def test_an_inert_page_has_no_script_and_no_socket(page, site):
    sockets = []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto(f"{site.url}/static/moved")
    expect(page.locator("h1")).to_have_text("Moved")
    page.reload()
    expect(page.locator("h1")).to_have_text("Inert")
    assert page.locator("script").count() == 0

    with page.expect_request("**/static/live"):
        page.click("a")
    wait_until_live(page)
    page.click("a")
    expect(page.locator("h1")).to_have_text("Inert")
    page.click("a")
    page.click("#tally")
    expect(page.locator("#tally")).to_have_text("tally=1")
    assert len(sockets) == 1


def test_back_works_from_an_inert_page_that_was_loaded_again(page, site):
    open_live(page, f"{site.url}/static/live")
    page.click("a")
    expect(page).to_have_url(f"{site.url}/static/inert")
    page.reload()
    assert page.get_attribute("html", "data-weft") is None
    page.evaluate("history.back()")
    expect(page.locator("#tally")).to_be_visible()
    wait_until_live(page)
