"""A visitor's text stays text in a real parser, on first paint and in patches alike."""

from urllib.parse import quote

from playwright.sync_api import expect

from harness import open_live

TEXTS = [
    "</textarea></title></script></style><img src=x onerror=alert(1)><!--",
    "\n\"' onclick=x &amp; \\",
    " Java\tScript:alert(1)",
    'a{} top: 0; left: 0 /* url(a"b)c"(',
]

# A script or a style sheet has `<` escaped in its own way on first paint, so its text is left out.
DESCRIBE = """() => [document.title, ...[...document.querySelectorAll("main *")].map((element) => ({
  name: element.localName,
  attributes: [...element.attributes].map(({ name, value }) => [name, value]),
  text: element.matches("p,textarea,title") ? element.textContent : null,
  styles: [...element.style],
  protocol: element.protocol ?? null,
}))]"""


def test_first_paint_and_patches_agree_and_add_nothing(context, site):
    patched, fresh = context.new_page(), context.new_page()
    open_live(patched, f"{site.url}/text?text=plain")
    names = [element["name"] for element in patched.evaluate(DESCRIBE)[1:]]

    for text in TEXTS:
        patched.fill("#source", text)
        expect(patched.locator("main > p")).to_have_attribute("title", text)
        # Read before it is live, since the client would mend a page that was parsed wrongly.
        fresh.route("**/_weft/*.js", lambda route: route.fulfill(content_type="text/javascript"))
        fresh.goto(f"{site.url}/text?text={quote(text)}")
        title, *elements = fresh.evaluate(DESCRIBE)

        assert [title, *elements] == patched.evaluate(DESCRIBE)
        assert [element["name"] for element in elements] == names
        assert elements[0]["text"] == text
        assert set(elements[0]["styles"]) - {"--a"} == {"z-index"}
        assert all(element["protocol"] != "javascript:" for element in elements)

    # The server reads options and boxes as the browser does, and the click's effect comes too late.
    patched.click("#send")
    expect(patched.locator("output")).to_have_text("choiceboxby")
