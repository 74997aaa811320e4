"""Arriving by a link gives the same page as a cold load of its URL."""

import pytest

from harness import open_live, wait_for_script

CASES = """plain noscript is custom muted shadow template autofocus fields details svg markup
editable controls""".split()  # noqa: SIM905
FRAGMENTS = ["end", "legacy", "é è", "field", "folded", "boxed", "top", "missing", ""]
TARGETS = [
    *(f"/platform/case/{name}" for name in CASES),
    *(f"/platform/case/plain#{fragment}" for fragment in FRAGMENTS),
    "/platform/case/autofocus#end",
    "/platform/case/autofocus#missing",
    "/platform/case/fields?q=1#boxed",
    "/platform/pane/a",
    "/nav/long/b#end",
    "/nav/styled",
    "/nav/search?q=yarn",
    "/nav/sign-in",
    "/safety/amount",
    "/safety/draft",
    "/safety/password",
    "/namespaces",
    "/rows",
]

# A link has the focus start at the heading, as a load has it start at the top of the document.
DESCRIBE = """() => {
  const properties = ["value", "checked", "selected", "open", "muted", "scrollTop", "scrollLeft"];
  const isStart = (element) => element.matches("h1, body");
  const plain = (text) => text.replace(/weft-\\d+/g, "weft-id");
  const describe = (node) => node instanceof Element ? {
    class: `${node.namespaceURI} ${node.localName} ${node.matches(":defined")}`,
    attributes: [...node.attributes]
      .filter(({ name }) => name !== "tabindex" || !isStart(node))
      .map(({ namespaceURI, name, value }) => plain(`${namespaceURI} ${name}=${value}`)).sort(),
    properties: properties.map((name) => node[name] ?? null),
    color: getComputedStyle(node).color,
    shadow: node.shadowRoot?.innerHTML ?? null,
    children: children(node.content instanceof Node ? node.content : node),
  } : node.data;
  const children = (node) => [...node.childNodes].map(describe).reduce((all, next) => {
    if (typeof next === "string" && typeof all.at(-1) === "string") all.push(all.pop() + next);
    else if (next) all.push(next);
    return all;
  }, []);
  return {
    url: location.href,
    title: document.title,
    body: children(document.body),
    focus: isStart(document.activeElement) ? null : plain(document.activeElement.outerHTML),
    target: document.querySelector(":target")?.outerHTML ?? null,
    scroll: [scrollX, scrollY],
  };
}"""

PAINT = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.mark.parametrize("target", TARGETS)
def test_a_link_does_what_a_load_does(context, site, target):
    cold = context.new_page()
    cold.goto(site.url + target)
    wait_for_script(cold, "(document.documentElement.dataset.weft ?? 'connected') === 'connected'")
    cold.evaluate(PAINT)
    expected = cold.evaluate(DESCRIBE)
    cold.close()

    page = context.new_page()
    open_live(page, f"{site.url}/platform/case/start#boxed")
    page.evaluate(
        """(url) => {
          window.isSameDocument = true;
          Object.assign(document.querySelector("#go"), { href: url }).click();
          document.querySelector("#go").setAttribute("href", "/platform/start");
        }""",
        target,
    )
    wait_for_script(
        page,
        "!location.pathname.endsWith('/start') && !document.body.hasAttribute('data-weft-pending')",
    )
    page.evaluate(PAINT)
    assert page.evaluate("window.isSameDocument")
    assert page.evaluate(DESCRIBE) == expected
