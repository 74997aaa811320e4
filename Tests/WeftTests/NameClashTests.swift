import Foundation
import Testing
import Weft
import WeftTesting

/// Weft's names must stay usable beside Foundation's, the C library's and Swift Testing's.
@Suite struct NameClashTests {
  struct Field: View {
    let label: String
    @State var state = 0
    @Environment(\.clock) var clock

    var body: some View {
      div {
        HTML.label { label }
        time { "noon" }
        link(.rel("next"))
        select(.name("s")) { option { "x" } }
        `var` { "y" }
      }
    }
  }

  @Test func tagsAndTypesResolve() throws {
    let foreign: [Any.Type] = [
      Host.self, Progress.self, Tag.self, Comment.self, AffineTransform.self,
    ]
    let ours: [Any.Type] = [
      Request.self, Response.self, Page.self, Route.self, Patch.self, TestQuery.self,
    ]
    #expect(Set((foreign + ours).map(ObjectIdentifier.init)).count == 11)
    #expect(
      try Field(label: "Name").renderHTML()
        == #"<div><label>Name</label><time>noon</time><link rel="next"><select name="s"><option>x</option></select><var>y</var></div>"#
    )
  }
}
