extension HTMLElement {
  /// Sets a DOM property to `value` as JSON, for what an attribute cannot say.
  ///
  /// ```swift
  /// element("tag-list").property("items", tags)
  /// ```
  ///
  /// A name that is not valid, or whose value could run as code or replace the element's content
  /// (`onclick`, `innerHTML`, a link's `href`), is reported and left out.
  public func property(_ name: String, _ value: some Encodable) -> Self {
    guard PropertyRules.allow(name, on: start.name) else { return attributes([.refused(name)]) }
    let element = attributes([.behavior("properties")])
    let attribute = ReservedAttribute.property(name)
    // A component may well hand its address on to a link.
    guard PropertyRules.addresses.contains(name),
      let url = try? ScriptJSON.decode(String.self, from: ScriptJSON.encode(value))
    else { return element.attribute(attribute, json: value) }
    return element.attribute(attribute, json: url.harmlessURL)
  }
}

private enum PropertyRules {
  static let addresses: Set = ["href", "src", "action", "formAction", "data"]
  private static let refusedEverywhere: Set = [
    "innerHTML", "outerHTML", "innerText", "outerText", "textContent", "srcdoc", "constructor",
  ]
  /// On a web component these names mean whatever its author likes.
  private static let refusedOnBuiltIns = addresses.union(["protocol", "text"])

  static func allow(_ name: String, on tag: String) -> Bool {
    let isIdentifier = name.isMarkupName && !name.contains(where: "-:.".contains)
    return isIdentifier && !name.hasPrefix("on") && !refusedEverywhere.contains(name)
      && (tag.contains("-") || !refusedOnBuiltIns.contains(name)) && tag.lowercased() != "script"
  }
}

extension ReservedAttribute {
  /// Returns the attribute that holds a property as JSON. Names of attributes have no case, so a
  /// capital is written as in `dataset`.
  package static func property(_ name: String) -> String {
    "data-weft-set-" + name.map { $0.isUppercase ? "-\($0.lowercased())" : "\($0)" }.joined()
  }
}
