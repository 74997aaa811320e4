import WeftCore
import WeftHTML

// A key says where a field or a form is written, in a way that holds across processes. After a
// rebuild, the client gives an edit back only to a field with the same key.
extension JSONWriter {
  /// Writes one operation that gives the fields and forms of `subtree` their key, if it is placed.
  mutating func writeKey(of subtree: Subtree, pageKey: (ViewSite) -> String) {
    let ids = subtree.ids(ofElementsNamed: Subtree.Shape.keyedNames)
    guard !ids.isEmpty else { return }
    // The path counts a view among its siblings, and a deploy that adds a field changes the counts.
    // So those after the last row or branch are left out, and labels tell such siblings apart.
    let path = subtree.site.path
    let tail = path.lastIndex(of: "]") ?? path.startIndex
    let steps = path[tail...].split(separator: "#").map { $0.drop(while: \.isNumber) }
    let place = "\(pageKey(subtree.site)) \(path[..<tail])\(steps.joined())"
    operation(.keys) { json in
      json.write(String(place.digest.suffix(8)))
      for id in ids { json.write(id) }
    }
  }
}

extension Subtree {
  /// This subtree and those in its slots, as far as they have fields or forms of their own.
  var withKeys: [Subtree] {
    let below = (0..<slotCount).flatMap { content(ofSlot: $0).flatMap(\.withKeys) }
    return shape.needsKey ? [self] + below : below
  }
}

extension Subtree.Shape {
  fileprivate static let keyedNames = ["form", "input", "select", "textarea"]

  var needsKey: Bool {
    parts.contains {
      if case .open(let name) = $0 { Self.keyedNames.contains(name) } else { false }
    }
  }
}
