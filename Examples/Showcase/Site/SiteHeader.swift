import Weft

/// The bar at the top of every page.
struct SiteHeader: View {
  @Environment(\.location) private var location

  private var current: Demo? {
    location.path.split(separator: "/").first.flatMap { Demo(rawValue: String($0)) }
  }

  var body: some View {
    header(.class("site-header")) {
      a(.class("brand"), .href("/")) {
        img(.src("/logo.svg"), .alt(""), .width(28), .height(28))
        "Weft"
      }
      nav(.aria("label", "Demos")) {
        ForEach(Demo.allCases, id: \.self) { demo in
          a(.href(demo.path), .aria("current", demo == current ? "page" : nil)) { demo.title }
        }
      }
    }
  }
}
