import Foundation
import Testing
import WeftTesting

private struct Letter: View {
  @Environment(\.locale) private var locale
  @State private var name = "Ann"

  var body: some View {
    Text(locale.identifier).stylesheet("/letter.css")
    form { input().bind($name) }.bind($name) { _ in }
    button { "Hide" }.on(.click, .hide())
    UnsafeHTML("<i>raw</i>", in: p)
  }
}

@Suite struct StaticOutputTests {
  @Test func aDocumentHasItsTitleLanguageAndHead() throws {
    let html = try p { "a < b" }.head { meta(.name("robots")) }
      .renderDocument(title: "</title>", language: #"x"y"#)
    #expect(html.hasPrefix(#"<!DOCTYPE html><html lang="x&quot;y"><head><meta charset="utf-8">"#))
    #expect(
      html.hasSuffix(
        #"<title>&lt;/title&gt;</title><meta name="robots"></head>"#
          + "<body><p>a &lt; b</p></body></html>"))
    #expect(try p().navigationTitle("Own").renderDocument(title: "Other").contains("<title>Own<"))
  }

  @Test func aFragmentCarriesTheStylesheetAndNoMarks() throws {
    let letter = Letter().navigationTitle("Hi")
    let fragment = try letter.renderFragment { $0.locale = Locale(identifier: "de_CH") }
    #expect(
      fragment.head
        == #"<style>\#(defaultStylesheet.text)</style><link rel="stylesheet" href="/letter.css">"#)
    #expect(fragment.title == "Hi")
    #expect(fragment.body.contains("de_CH") && fragment.body.hasSuffix("<p><i>raw</i></p>"))
    #expect(!fragment.body.contains("data-weft"))
    #expect(try letter.renderDocument().contains(fragment.head))
  }

  @Test func anErrorInABodyIsThrown() {
    struct Broken: View {
      var body: some View {
        get throws { throw HTTPError(.notFound) }
      }
    }
    #expect(throws: HTTPError(.notFound)) { try Broken().renderDocument() }
  }
}
