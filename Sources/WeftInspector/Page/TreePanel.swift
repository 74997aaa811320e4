/// A live tab's views as they are now, whichever step is chosen.
struct TreePanel: View {
  private static let highestLimit = 3200

  let library: Library
  let tab: Listing

  @State private var views: [ViewSnapshot] = []
  @State private var limit = 200

  var body: some View {
    section(.class("panel tree"), .aria("label", "Components")) {
      header {
        h3 { "Components" }
        if tab.status == .live { small { "as they are now" } }
        if limit < Self.highestLimit, views.contains(where: \.isPartial) {
          button(.class("button small")) { "Show more" }.on(.click) { limit *= 2 }
        }
      }
      div(.class("scroll")) {
        if tab.status == .live {
          ul { ForEach(views, id: \.path) { TreeRow(view: $0) } }
        } else {
          p(.class("empty")) { "Only a live tab has components. A log holds events and patches." }
        }
      }
    }
    .task(id: [tab.revision, limit]) { views = await library.views(of: tab.id, limit: limit) }
  }
}

extension ViewSnapshot {
  fileprivate var isPartial: Bool { omittedCount > 0 || children.contains(where: \.isPartial) }
}
