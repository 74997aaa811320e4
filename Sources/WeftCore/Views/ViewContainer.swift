/// A view that only holds others, as those that ``ViewBuilder`` makes do. A list or a tab view looks
/// through it for its rows or tabs.
package protocol ViewContainer {
  /// The views that it holds now. Each step tells one from the others that it could hold.
  var subviews: [(step: String, view: any View)] { get }
}

extension ViewPair: ViewContainer {
  package var subviews: [(step: String, view: any View)] { [("a", first), ("b", second)] }
}

extension ConditionalView: ViewContainer {
  package var subviews: [(step: String, view: any View)] {
    switch self {
    case .first(let view): [("t", view)]
    case .second(let view): [("f", view)]
    }
  }
}

extension Optional: ViewContainer where Wrapped: View {
  package var subviews: [(step: String, view: any View)] { map { [("t", $0)] } ?? [] }
}

extension Group: ViewContainer {
  package var subviews: [(step: String, view: any View)] { [("", content)] }
}

extension EmptyView: ViewContainer {
  package var subviews: [(step: String, view: any View)] { [] }
}

extension ForEach: ViewContainer {
  package var subviews: [(step: String, view: any View)] {
    data.map { ("(\(keyText(id($0))))", content($0)) }
  }
}

/// Returns the views in `view` that are no containers, in order.
package func leaves(of view: any View) -> [any View] {
  (view as? any ViewContainer)?.subviews.flatMap { leaves(of: $0.view) } ?? [view]
}
