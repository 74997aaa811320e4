"""Faults of tree and identity that other frameworks have shipped, in a real browser."""

import pytest
from playwright.sync_api import expect

from harness import Server, open_live, wait_until_live
from relay import Relay

# Like a page translator: each run of text gives way to nested font elements.
TRANSLATE = """() => {
  document.body.normalize();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((text) => !text.parentNode.closest("font"))) {
    const font = document.createElement("font");
    font.appendChild(document.createElement("font")).textContent = `~${text.data}`;
    text.replaceWith(font);
  }
}"""
WRAP = """() => {
  for (const node of [...document.querySelectorAll("#rows > *")]) {
    const mark = document.createElement("mark");
    node.replaceWith(mark);
    mark.append(node);
  }
}"""
INSERT = """() => {
  document.querySelector("#r1").before(document.createElement("x-badge"));
  document.body.prepend(document.createElement("x-toolbar"));
}"""
SPLIT = "() => document.querySelector('#r2').firstChild.splitText(1)"


def epochs(relay):
    """How each epoch started: 0 adopts, 1 and 2 rebuild."""
    return [op[2] for frame in relay.down for op in frame[2:] if op[0] == 9]


def step(page, number):
    page.click("#next")
    expect(page.locator("#next")).to_have_text(f"Step {number}")


def test_new_nodes_land_between_their_siblings(page, site):
    open_live(page, f"{site.url}/rows")
    step(page, 1)
    expect(page.locator("#rows > *")).to_have_text(["first", "r1=0", "r2=0", "r3=0"])


def test_a_click_in_flight_reaches_its_row_or_nobody(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/rows")
    relay.hold()
    for target in ["#next", "#r0", "#r1"]:
        page.click(target)
    relay.wait_for_frames(4)
    relay.release()
    expect(page.locator("#rows > button")).to_have_text(["r1=1", "r2=0", "r3=0"])


def test_slips_are_logged_once_and_the_page_works(page):
    with Server("TestSite") as server:
        for _ in range(3):
            open_live(page, f"{server.url}/slips")
            page.click("#tally")
            expect(page.locator("#tally")).to_have_text("tally=1")
        expect(page.locator("p")).to_have_text(["twin", "twin"])
    duplicate, loop = server.log().splitlines()
    assert 'Slips has two rows with the key "twin"' in duplicate
    assert "Restless changes state on every render" in loop


def test_a_patch_that_removes_the_focused_field_runs_no_handler(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/blur")
    page.locator("input").press_sequentially("abc")
    page.keyboard.press("Escape")
    expect(page.locator("input")).to_have_count(0)
    page.click("#tally")
    expect(page.locator("#tally")).to_have_text("tally=1")
    expect(page.locator("output")).to_have_text("0")
    assert [message[3:4] for message in relay.up[1:]] == [["keydown:Escape"], []]


def test_awkward_texts_are_adopted_and_patched(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/texts")
    read = """() => [
      ...["#adjacent", "pre", "#controls", "option", "#raw i"].map(
        (selector) => document.querySelector(selector).textContent),
      document.querySelector("#controls").title, document.querySelector("textarea").value,
      getComputedStyle(document.querySelector("#adjacent")).zIndex,
      document.querySelector("pre").previousSibling.data, document.querySelector("b").textContent,
      document.querySelector("#raw").textContent,
    ]"""
    for n, empty in enumerate(["", "E"]):
        if n:
            step(page, n)
        controls = f"\r\n\ufffd{n}"
        assert page.evaluate(read) == [
            *[f"{empty}a😀{n}{empty * 3}", f"\n{n}", controls, f"n{n}", "raw", controls],
            *[f"\n{n}{empty}!", f"{n}", empty, empty, f"raw {n}"],
        ]
    assert epochs(relay) == [0]


@pytest.mark.parametrize(
    ("kind", "complaint"),
    [
        ("tr-in-table", "<tr> in <table>"),
        ("div-in-p", "<div> in <p>"),
        ("div-in-tbody", "<div> in <tbody>"),
        ("a-in-a", "<a> in <a>"),
    ],
)
def test_illegal_nesting_works_and_is_diagnosed(page, kind, complaint):
    with Server("TestSite") as server:
        relay = Relay(page, hold=True)
        page.goto(f"{server.url}/nesting/{kind}")
        page.click("#tally")
        page.locator("input").press_sequentially("kept")
        relay.wait_for_frames(1)
        relay.release()
        wait_until_live(page)
        expect(page.locator("input")).to_be_focused()
        expect(page.locator("input")).to_have_value("kept")
        page.click("#tally")
        expect(page.locator("#tally")).to_have_text("tally=2")
        assert epochs(relay) == [1]
    assert f"Nesting puts {complaint}" in server.log()


def test_patched_elements_get_the_namespaces_that_the_parser_gives(page, site):
    relay = Relay(page)
    open_live(page, f"{site.url}/namespaces")
    step(page, 1)
    describe = """(root) => {
      const walk = (node) => [
        node.namespaceURI, node.localName,
        [...node.attributes].map((attribute) => [attribute.namespaceURI, attribute.name]),
        [...(node instanceof HTMLTemplateElement ? node.content : node).children].map(walk),
      ];
      return [...root.children].map(walk);
    }"""
    parsed = page.locator("#first").evaluate(describe)
    assert page.locator("#patched").evaluate(describe) == parsed
    for namespace in ["2000/svg", "Math/MathML", "1999/xlink", "1999/xhtml"]:
        assert namespace in str(parsed)
    assert epochs(relay) == [0]


@pytest.mark.parametrize("before_connecting", [False, True], ids=["after", "before"])
@pytest.mark.parametrize(
    "meddle", [TRANSLATE, WRAP, INSERT, SPLIT], ids=["translate", "wrap", "insert", "split"]
)
def test_updates_show_whatever_an_extension_does(page, site, meddle, before_connecting):
    relay = Relay(page)
    if before_connecting:
        # Registered ahead of the client's own listener, so this runs before it adopts the page.
        page.add_init_script(
            f"document.addEventListener('readystatechange', {meddle}, {{once: true}})"
        )
    open_live(page, f"{site.url}/rows")
    for clicks in [1, 2]:
        page.evaluate(meddle)
        page.click("#r2")
        expect(page.locator("#r2")).to_have_text(f"r2={clicks}")
    page.evaluate(meddle)
    step(page, 1)
    shown = [text.strip("~") for text in page.locator("#rows :is(i, button)").all_text_contents()]
    assert shown == ["first", "r1=0", "r2=2", "r3=0"]
    assert epochs(relay) == [1 if before_connecting else 0]


def test_what_an_extension_appends_to_the_body_costs_no_rebuild(page, site):
    relay = Relay(page)
    page.add_init_script(
        "document.addEventListener('readystatechange',"
        " () => document.body.append(document.createElement('x-panel')), {once: true})"
    )
    open_live(page, f"{site.url}/rows")
    step(page, 1)
    expect(page.locator("x-panel")).to_have_count(1)
    assert epochs(relay) == [0]


def test_a_tree_deeper_than_the_parser_allows_works(page, site):
    open_live(page, f"{site.url}/deep/190")
    page.click("#tally")
    expect(page.locator("#tally")).to_have_text("tally=1")
    expect(page.locator("div")).to_have_count(570)


def test_a_tree_past_the_limit_is_a_clear_error(page, console):
    with Server("TestSite") as server:
        assert page.goto(f"{server.url}/deep/1000000").status == 500
        open_live(page, f"{server.url}/deep/1")
    assert "Nest is nested more than 1000 views and elements deep" in server.log()
    console.clear()


def test_closed_tabs_free_their_state_and_tasks(context):
    with Server("TestSite") as server:
        watcher = context.new_page()
        watcher.goto(f"{server.url}/live-pages")

        def wait_for_count(count):
            watcher.evaluate(
                """async (count) => {
                  for (let tries = 0; tries < 3000; tries++) {
                    if (await (await fetch("/live-pages")).text() === count) return;
                    await new Promise((resolve) => setTimeout(resolve, 10));
                  }
                  throw new Error(`the count never came to ${count}`);
                }""",
                str(count),
            )

        tabs = [context.new_page() for _ in range(5)]
        for tab in tabs:
            open_live(tab, f"{server.url}/services")
        wait_for_count(5)
        for tab in tabs:
            tab.close()
        wait_for_count(0)


def test_the_client_lets_go_of_removed_nodes(page, showcase):
    open_live(page, f"{showcase.url}/table")
    page.click("#run")
    expect(page.locator("#tbody tr")).to_have_count(1000)
    page.evaluate(
        """() => {
          const cells = [...document.querySelectorAll("#tbody td:first-child")];
          window.texts = cells.map((cell) => new WeakRef(cell.firstChild));
        }"""
    )
    page.evaluate(TRANSLATE)
    page.click("#clear")
    expect(page.locator("#tbody tr")).to_have_count(0)
    page.request_gc()
    assert page.evaluate("texts.filter((text) => text.deref()).length") == 0
