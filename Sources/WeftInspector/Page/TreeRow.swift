/// One view with its key, props and state, above the views in it.
struct TreeRow: View, Equatable {
  /// Each level takes several of the inspector's own, whose depth is limited like any page's.
  private static let deepest = 50

  let view: ViewSnapshot
  var depth = 0

  var body: some View {
    let children = depth < Self.deepest ? view.children : []
    let omittedCount = view.omittedCount + view.children.count - children.count

    li {
      div(.class("view")) {
        b(.title(view.path)) { view.name }
        if let key = view.key { span(.class("key")) { "key \(key)" } }
        properties(view.props, kind: "prop")
        properties(view.state, kind: "state")
      }
      if !children.isEmpty || omittedCount > 0 {
        ul {
          // Children are keyed by position, since rows that share a key by mistake share a path
          // too.
          ForEach(children.indices) { AnyView(TreeRow(view: children[$0], depth: depth + 1)) }
          if omittedCount > 0 {
            li(.class("omitted")) { Format.count(omittedCount, "more view") }
          }
        }
      }
    }
  }

  private func properties(_ properties: [ViewSnapshot.Property], kind: String) -> some View {
    ForEach(properties.indices) { index in
      span(.class(kind), .title(properties[index].value)) {
        i(.data("wrapper", properties[index].wrapper)) { properties[index].name }
        " \(properties[index].value)"
      }
    }
  }
}
