/// A value as text of bounded size. `String(describing:)` would spell out all of 10,000 rows.
func summary(of value: Any, depth: Int = 0) -> String {
  let (longestText, mostChildren, deepest) = (200, 8, 4)
  func clipped(_ text: String) -> String {
    text.dropFirst(longestText).isEmpty ? text : text.prefix(longestText) + "…"
  }

  let mirror = Mirror(reflecting: value)
  if mirror.displayStyle == .optional {
    return mirror.children.first.map { summary(of: $0.value, depth: depth) } ?? "nil"
  }
  if let text = value as? String { return clipped(text).debugDescription }
  let typeName = String(String(describing: type(of: value)).prefix { $0 != "<" })
  let isCollection = [.collection, .set, .dictionary].contains(mirror.displayStyle)
  if value is any View { return typeName }
  if !isCollection, mirror.children.isEmpty || value is any CustomStringConvertible {
    return clipped(String(describing: value))
  }
  guard depth < deepest else { return "…" }

  var parts = mirror.children.prefix(mostChildren).map { label, child in
    (label.map { $0.hasPrefix(".") ? "" : "\($0): " } ?? "") + summary(of: child, depth: depth + 1)
  }
  if mirror.children.count > mostChildren {
    parts.append("… \(mirror.children.count - mostChildren) more")
  }
  let list = parts.joined(separator: ", ")
  return isCollection ? "[\(list)]" : "\(mirror.displayStyle == .tuple ? "" : typeName)(\(list))"
}
