"""The Showcase's streamed Markdown."""

from playwright.sync_api import expect

from harness import open_live
from test_accessibility import findings


def ask(page, question):
    page.get_by_label("Question").fill(question)
    page.keyboard.press("Enter")
    return page.locator(".weft-markdown").last


def test_a_selection_stays_while_the_answer_arrives(page, showcase):
    open_live(page, f"{showcase.url}/assistant")
    # This selects in the first words, while their own text node is still growing.
    page.evaluate("""() => new MutationObserver((_, observer) => {
      const text = document.querySelector(".weft-markdown p")?.firstChild;
      if (!text?.data.startsWith("Keep the")) return;
      observer.disconnect();
      getSelection().setBaseAndExtent(text, 0, text, 4);
    }).observe(document.body, { subtree: true, childList: true })""")
    answer = ask(page, "How do I stream?")
    expect(answer).to_contain_text("still arriving.")
    assert page.evaluate("getSelection().toString()") == "Keep"


def test_stop_ends_the_answer(page, showcase):
    open_live(page, f"{showcase.url}/assistant")
    answer = ask(page, "How do I stream?")
    expect(answer).to_contain_text("Keep")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Stopped")).to_be_visible()
    stopped = answer.inner_text()
    assert "still arriving" not in stopped

    expect(ask(page, "What else?")).to_contain_text("for some code")
    assert page.locator(".weft-markdown").first.inner_text() == stopped


def test_tables_and_code_fit_a_phone_and_have_no_serious_finding(page, showcase):
    page.set_viewport_size({"width": 375, "height": 667})
    open_live(page, f"{showcase.url}/assistant")
    expect(ask(page, "A shirt?")).to_contain_text("other people buy.")
    expect(ask(page, "How do I stream?")).to_contain_text("For each token")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("#transcript").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert page.locator("pre").evaluate("(code) => code.scrollWidth > code.clientWidth")
    assert findings(page) == []
