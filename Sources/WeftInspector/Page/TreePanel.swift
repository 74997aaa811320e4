/// A tab's views: as they were at a step, or for a live tab that is being followed as they are now.
struct TreePanel: View {
  private static let highestLimit = 3200

  let library: Library
  let tab: Listing
  /// The step to show, or nil to follow the tab.
  let step: Int?

  @State private var views: [ViewSnapshot] = []
  @State private var limit = 200

  var body: some View {
    let earlier = step.flatMap { library.views(of: tab.id, atStep: $0) }
    section(.class("panel tree"), .aria("label", "Components")) {
      header {
        h3 { "Components" }
        if let step {
          if earlier != nil { small { "at step \(step)" } }
        } else {
          small { "as they are now" }
        }
        if step == nil, limit < Self.highestLimit, views.contains(where: \.isPartial) {
          button(.class("button small")) { "Show more" }.on(.click) { limit *= 2 }
        }
      }
      div(.class("scroll")) {
        if let shown = step == nil ? views : earlier {
          ul { ForEach(shown, id: \.path) { TreeRow(view: $0) } }
        } else if tab.status == .file {
          p(.class("empty")) { "A file has no components. It holds events and patches." }
        } else {
          p(.class("empty")) {
            "Components are kept for the last \(Recording.mostDescribedSteps) steps."
          }
        }
      }
    }
    .task(id: [tab.revision, limit]) { views = await library.views(of: tab.id, limit: limit) }
  }
}

extension ViewSnapshot {
  fileprivate var isPartial: Bool { omittedCount > 0 || children.contains(where: \.isPartial) }
}
