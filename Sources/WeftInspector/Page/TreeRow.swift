import WeftCore
import WeftHTML

/// One view with its key, props and state, above the views in it.
struct TreeRow: View, Equatable {
  let view: ViewSnapshot

  var body: some View {
    li {
      div(.class("view")) {
        b(.title(view.path)) { view.name }
        if let key = view.key { span(.class("key")) { "key \(key)" } }
        properties(view.props, kind: "prop")
        properties(view.state, kind: "state")
      }
      if !view.children.isEmpty || view.omittedCount > 0 {
        ul {
          // By position: rows that share a key by mistake share a path too.
          ForEach(view.children.indices) { AnyView(TreeRow(view: view.children[$0])) }
          if view.omittedCount > 0 {
            li(.class("omitted")) { Format.count(view.omittedCount, "more view") }
          }
        }
      }
    }
  }

  private func properties(_ properties: [ViewSnapshot.Property], kind: String) -> some View {
    ForEach(properties.indices) { index in
      span(.class(kind), .title(properties[index].value)) {
        i { properties[index].name }
        " \(properties[index].value)"
      }
    }
  }
}
