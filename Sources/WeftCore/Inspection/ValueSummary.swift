/// Returns a value as text of bounded size. `String(describing:)` would spell out all of 10,000
/// rows.
func summary(of value: Any, hiding isHidden: ((String) -> Bool)? = nil, depth: Int = 0) -> String {
  let mask = "••••"
  let longestText = 200
  let mostChildren = 8
  let deepest = 4
  func clipped(_ text: String) -> String {
    text.dropFirst(longestText).isEmpty ? text : text.prefix(longestText) + "…"
  }

  let mirror = Mirror(reflecting: value)
  if mirror.displayStyle == .optional {
    return mirror.children.first.map { summary(of: $0.value, hiding: isHidden, depth: depth) }
      ?? "nil"
  }
  if let text = value as? String {
    return isHidden?(text) == true ? mask : clipped(text).debugDescription
  }
  let typeName = String(String(describing: type(of: value)).prefix { $0 != "<" })
  let isCollection = [.collection, .set, .dictionary].contains(mirror.displayStyle)
  if value is any View { return typeName }
  if !isCollection, mirror.children.isEmpty || value is any CustomStringConvertible {
    let text = String(describing: value)
    guard let isHidden else { return clipped(text) }
    // A description may spell out a property that is hidden.
    let holdsHiddenText =
      depth < deepest
      && mirror.children.contains {
        summary(of: $0.value, hiding: isHidden, depth: depth + 1).contains(mask)
      }
    return holdsHiddenText || isHidden(text) ? mask : clipped(text)
  }
  guard depth < deepest else { return "…" }

  // An observable object keeps each property behind an underscore, and has a registrar beside them.
  let children = mirror.children.prefix(mostChildren).filter { $0.label?.hasPrefix("_$") != true }
  var parts = children.map { label, child in
    (label.map { $0.hasPrefix(".") ? "" : "\($0.drop { $0 == "_" }): " } ?? "")
      + summary(of: child, hiding: isHidden, depth: depth + 1)
  }
  if mirror.children.count > mostChildren {
    parts.append("… \(mirror.children.count - mostChildren) more")
  }
  let list = parts.joined(separator: ", ")
  return isCollection ? "[\(list)]" : "\(mirror.displayStyle == .tuple ? "" : typeName)(\(list))"
}
