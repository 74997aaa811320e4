/// Returns a key as a stable path spells it: the same in every process, and different for unequal
/// keys.
///
/// A description will not do. That of a date has whole seconds, an app's own may leave anything
/// out, and the standard one names modules and types, which a deploy may rename.
package func keyText(_ key: Any, isNested: Bool = false, followsIDs: Bool = true) -> String {
  if let text = key as? String { return isNested ? text.debugDescription : text }
  if let plain = key as? any LosslessStringConvertible { return plain.description }

  let mirror = Mirror(reflecting: key)
  func parts(isNested: Bool = true) -> [String] {
    mirror.children.map { keyText($0.value, isNested: isNested, followsIDs: followsIDs) }
  }
  switch mirror.displayStyle {
  case .class:
    // Its properties may change, or lead back to it. With no plain id, no other process knows it.
    let id = (key as? any Identifiable).map { $0.id as Any }
    guard let id, followsIDs else { return "\(ObjectIdentifier(key as AnyObject))" }
    return keyText(id, isNested: isNested, followsIDs: false)
  case .set, .dictionary: return "(\(parts().sorted().joined(separator: ",")))"
  case .collection, .tuple: return "(\(parts().joined(separator: ",")))"
  case .enum:
    guard let name = mirror.children.first?.label else { return caseName(of: key) ?? "\(key)" }
    return "\(name):\(parts().joined())"
  default: break
  }
  if let bytes = key as? any Sequence<UInt8> { return keyText(Array(bytes)) }
  guard !mirror.children.isEmpty, !hasPrivateLayout(type(of: key)) else { return "\(key)" }
  // A wrapper around one value, such as an optional or a typed id, is that value.
  return mirror.children.count == 1
    ? parts(isNested: isNested).joined() : "(\(parts().joined(separator: ",")))"
}

/// Returns whether a library may change what the type stores, as for `URL`, so that only its
/// description holds.
private func hasPrivateLayout(_ type: Any.Type) -> Bool {
  let name = String(reflecting: type).prefix { $0 != "<" }.split(separator: ".")
  let open = ["Optional", "AnyHashable", "Range", "ClosedRange", "Date", "DateInterval"]
  return name.first.map { $0 == "Swift" || $0.hasPrefix("Foundation") } == true
    && !open.contains { $0 == name.last ?? "" }
}
