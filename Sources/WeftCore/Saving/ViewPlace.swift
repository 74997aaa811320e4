/// Where a view is in the view around it: a piece of a stable path, taken apart so that state can
/// follow its view when the code around it changes.
package struct ViewPlace: Hashable, Codable, Sendable {
  /// The steps without conditions, wrappers, numbers and keys, such as `ForEach[]/Row`.
  package private(set) var kind = ""
  /// The keys of the rows on the way.
  package private(set) var keys: [String] = []
  /// A hash of the keys by their own `hash(into:)`, if one has several properties. Its `==` may
  /// ignore some of those, which ``keys`` spells out.
  package private(set) var keyHash: Int?
  /// Every step, with its number and the count of siblings of its name: `if 2/3[true]/Editor`.
  package private(set) var route = ""

  private static var wrappers: [ListKind] { [.condition, .anyView, .modified, .static] }

  init(of node: Node, below ancestor: Node?) {
    let path = StablePath(of: node, below: ancestor)
    for step in path.steps {
      switch step {
      case .node(let node, let earlierUses):
        let count = node.parent is KeyedList ? 1 : node.namesakeCount
        route += "/\(node.label)" + (count > 1 ? " \(earlierUses + 1)/\(count)" : "")
        let isWrapper = (node as? KeyedList).map { Self.wrappers.contains($0.kind) } ?? false
        if !isWrapper { kind += "/\(node.label)" }
      case .key(let text, let row) where row.list.hasKeysOfData:
        keys.append(text)
        kind += "[]"
      case .key(let text, _):
        route += text
      case .part(let part):
        route += ":\(part)"
        if part != .content { kind += ":\(part)" }
      }
    }
    if keys.contains(where: { $0.hasPrefix("[(") }) {
      var hasher = Hasher.unseeded
      for row in path.rows { row.list.key(at: row.index)?.hash(into: &hasher) }
      keyHash = hasher.finalize() & 0xFFFF_FFFF_FFFF
    }
    // What is hidden in a built-in view is known by the state that it declares.
    if let view = node as? ViewNode, view.pathPosition.isHidden {
      kind += "." + view.type.declaredCellNames.values.sorted().joined(separator: ".")
    }
  }

  /// Whether a view here is mounted whenever its parent is.
  package var isUnconditional: Bool {
    keys.isEmpty && !route.contains { $0 == "[" || $0 == ":" } && !kind.contains(".")
      && !route.contains("/AnyView") && !route.contains("/content")
  }

  /// Whether `other` is the same place in the same code, but for a branch that is taken on the way.
  package func isOtherBranch(of other: ViewPlace) -> Bool {
    func withoutBranches(_ route: String) -> String { route.replacing("[false]", with: "[true]") }
    return route != other.route && withoutBranches(route) == withoutBranches(other.route)
  }
}

extension Node {
  /// How many of its parent's children have this node's label and position, itself included.
  fileprivate var namesakeCount: Int {
    let label = label
    return parent?.children.count { $0.pathPosition == pathPosition && $0.label == label } ?? 1
  }
}

extension Hasher {
  /// A hasher that gives the same results in every process. The layout of a hasher is frozen: one
  /// word of pending bytes, and then the words of SipHash's state.
  fileprivate static var unseeded: Hasher {
    var hasher = Hasher()
    withUnsafeMutableBytes(of: &hasher) { bytes in
      for index in bytes.indices.dropFirst(8) {
        bytes[index] = UInt8(truncatingIfNeeded: index * 37)
      }
    }
    return hasher
  }
}
