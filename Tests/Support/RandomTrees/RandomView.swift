import WeftCore
import WeftHTML

/// Shows a ``RandomNode``, using every way that views can come, go, move and change.
struct RandomView: View, Equatable {
  let node: RandomNode

  var body: some View {
    switch node.kind {
    case .text:
      node.text
    case .element:
      div(.class("on", if: node.flag), node.flag ? .title(node.text) : .lang(node.text)) {
        children
        node.text
      }
    case .fragment:
      node.text
      children
      br()
    case .condition:
      if node.flag { children } else { pre { children } }
    case .optional:
      if node.flag { children }
    case .erased:
      node.flag ? AnyView(children) : AnyView(b { children })
    case .counter:
      RandomCounter(key: node.key)
      children
    case .retagged:
      (node.flag ? section : article) { children }
    case .drawing:
      svg { SVG.foreignObject { children } }
    }
  }

  private var children: some View {
    ForEach(node.children, id: \.key) { RandomView(node: $0) }
  }
}

private struct RandomCounter: View {
  let key: Int
  @Environment(\.startingCounts) private var startingCounts
  @State private var clicks = 0

  var body: some View {
    let count = startingCounts[key, default: 0] + clicks
    button(.id("counter-\(key)")) { "\(count)" }.on(.click) { clicks += 1 }
    ForEach(0..<count) { _ in i() }
  }
}

extension EnvironmentValues {
  private enum CountsKey: EnvironmentKey {
    static let defaultValue: [Int: Int] = [:]
  }

  var startingCounts: [Int: Int] {
    get { self[CountsKey.self] }
    set { self[CountsKey.self] = newValue }
  }
}
