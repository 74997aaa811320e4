/// A value for each of some nodes.
struct NodeMap<Value> {
  // The node is held so that no other can take over its identifier.
  private var entries: [ObjectIdentifier: (node: HTMLNode, value: Value)] = [:]

  subscript(node: HTMLNode) -> Value? {
    get { entries[ObjectIdentifier(node)]?.value }
    set { entries[ObjectIdentifier(node)] = newValue.map { (node, $0) } }
  }
}
