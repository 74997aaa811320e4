import Testing
import WeftMarkdown
import WeftTesting

@Suite struct MarkdownTests {
  @Test func buildsRealElements() async throws {
    let page = try await TestPage {
      Markdown(
        """
        # Title

        3. *one* and ~~two~~

        - [x] done
        - [ ] open

        | a | b |
        |--:|---|
        | 1 | `2` |

        ```swift
        let x = 1 < 2
        ```
        """)
    }
    #expect(try page.find(.role("heading", name: "Title"))["dir"] == "auto")
    #expect(try page.find("ol[start='3'] > li").html == "<em>one</em> and <del>two</del>")
    #expect(try page.findAll("li > input:disabled").map(\.isChecked) == [true, false])
    #expect(try page.find("td[align=right]").text == "1")
    #expect(try page.find("pre > code.language-swift").html == "let x = 1 &lt; 2")
  }

  @Test func addsItsStylesOnceForAnyNumberOfViews() async throws {
    let page = try await TestPage {
      Markdown("a")
      Markdown("b")
    }
    #expect(page.head.ranges(of: "<style").count == 1)
    #expect(page.head.contains(".weft-markdown"))
    #expect(page.head.contains("/_weft/ui.css"))
  }

  @Test func showsRawHTMLAsText() async throws {
    let page = try await TestPage {
      Markdown("<script>alert(1)</script>\n\nAn Array<Int> and <img src=x onerror=alert(1)>")
    }
    #expect(try page.findAll("script, img").isEmpty)
    #expect(
      try page.findAll("p").map(\.text) == [
        "<script>alert(1)</script>", "An Array<Int> and <img src=x onerror=alert(1)>",
      ])
  }

  @Test(arguments: [
    "javascript:alert(1)", "JaVaScRiPt:alert(1)", "java&#9;script:alert(1)", "&#1;javascript:x",
    "javascript&colon;x", "data:text/html,x", "vbscript:x", "file:///etc/passwd", "blob:x",
  ])
  func aLinkWithAnUnsafeSchemeLeadsNowhere(address: String) async throws {
    let page = try await TestPage { Markdown("[a](\(address)) ![b](\(address))", images: .all) }
    #expect(page.text == "a b")
    #expect(try page.findAll("[href], [src]").isEmpty)
  }

  @Test func onlyLinksToOtherSitesAreMarked() async throws {
    let page = try await TestPage { Markdown("[a](/docs?q=a:b) www.example.com <ada@example.com>") }
    let links = try page.findAll("a")
    #expect(
      links.map { $0["href"] } == [
        "/docs?q=a:b", "http://www.example.com", "mailto:ada@example.com",
      ])
    #expect(links.map { $0["rel"] } == [nil, "nofollow noreferrer", "nofollow noreferrer"])
  }

  @Test func loadsOnlyTheImagesThatAreAllowed() async throws {
    let addresses = [
      "/a.png", "https://cdn.example/b.png", "http://cdn.example/c.png", "//other.example/d.png",
      "https://cdn.example.other.example/e.png", "https://cdn.example@other.example/f.png",
    ]
    let text = addresses.map { "![picture](\($0))" }.joined(separator: " ")
    let expected: [(MarkdownImages, Int)] = [
      (.never, 0), (.local, 1), (.hosts("CDN.example"), 2), (.all, 6),
    ]
    for (images, count) in expected {
      let page = try await TestPage { Markdown(text, images: images) }
      #expect(try page.findAll("img").compactMap { $0["src"] } == Array(addresses.prefix(count)))
      #expect(try page.findAll("a").compactMap { $0["href"] } == Array(addresses.dropFirst(count)))
    }
    let page = try await TestPage { Markdown(text) }
    #expect(try page.findAll("img").count == 1)
  }

  @Test func aBackslashCannotMakeALocalImageRemote() async throws {
    let page = try await TestPage { Markdown(#"![a](/\\other.example/a.png) ![b](</&#9;/b.png>)"#) }
    #expect(try page.findAll("img").map { $0["src"] } == ["/%5Cother.example/a.png", "/%09/b.png"])
  }

  @Test(arguments: [("> ", ""), ("- ", ""), ("**a *a ", " a* a**")])
  func deepNestingShowsAsText(opening: String, closing: String) async throws {
    let text =
      String(repeating: opening, count: 2000) + "core" + String(repeating: closing, count: 2000)
    let page = try await TestPage { Markdown(text) }
    #expect(page.text.contains("core"))
    #expect((30...70).contains(try page.findAll(".weft-markdown *").count))
  }

  @Test func aTableThatAsksForMillionsOfCellsIsText() async throws {
    let text = ["|a", "|-"].map { String(repeating: $0, count: 2000) + "\n" }.joined()
    let page = try await TestPage { Markdown(text + String(repeating: "x\n", count: 2000)) }
    #expect(try page.findAll(".weft-markdown *").count == 1)
  }
}
