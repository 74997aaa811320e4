/// An attribute of an element. Values are always escaped.
///
/// Repeated classes and styles add up. For any other attribute the last one counts.
public struct HTMLAttribute: Equatable, Sendable {
  @usableFromInline
  enum Treatment: Sendable {
    case replace, addClass, addStyle, refuse, loadModule
    /// The attribute keeps a visitor from acting on the element.
    case disable
    /// A URL on the page, whose site for an island is not the app's.
    case url
    /// The name is not known to be valid.
    case checkName
    /// A URL that the client looks for on the app's server.
    case appURL
  }

  @usableFromInline let name: String
  @usableFromInline let value: String?
  @usableFromInline let treatment: Treatment

  @inlinable
  init(_ name: String, _ value: String?, _ treatment: Treatment = .replace) {
    self.name = name
    self.value = value
    self.treatment = treatment
  }

  init(_ name: String, isSet: Bool) {
    self.init(name, isSet ? "" : nil)
  }

  /// Checks wait until an attribute is written. So a list of literal ones is a constant, which no
  /// render has to allocate.
  @inlinable
  init(_ name: String, url: String?) {
    self.init(name, url, .url)
  }

  /// Any attribute by name. With a nil value it is absent.
  ///
  /// A name that is not valid, or whose value would run as code (`onclick`, `srcdoc`), is reported
  /// and left out. A `javascript:` URL is blocked wherever a browser would take it for a URL.
  public static func attribute(_ name: String, _ value: String? = "") -> Self {
    let lowercased = name.lowercased()
    guard name.isMarkupName, !lowercased.hasPrefix("on"), lowercased != "srcdoc",
      !lowercased.hasPrefix(ReservedAttribute.prefix)
    else { return .refused(name) }

    switch lowercased {
    case "class": return Self(lowercased, value, .addClass)
    case "style": return Self(lowercased, value, .addStyle)
    case "disabled", "readonly", "inert": return Self(lowercased, value, .disable)
    case "href", "src", "action", "formaction", "xlink:href", "data", "poster", "cite", "ping",
      "background", "codebase", "xml:base", "from", "to", "by":
      return Self(lowercased, url: value)
    case "values": return Self(lowercased, value?.harmlessURLList)
    case "content": return Self(lowercased, value?.harmlessRefresh)
    // The server reads these to tell what a field can send.
    case "type", "name", "value", "multiple", "selected", "size", "id", "form", "contenteditable":
      return Self(lowercased, value)
    default: return Self(name, value)
    }
  }

  /// Returns the attribute `data-weft-MODULE`, which that client module acts on and is loaded for.
  package static func behavior(_ module: String, _ value: String? = "") -> Self {
    Self("\(ReservedAttribute.prefix)-\(module)", value, .loadModule)
  }

  /// The value, for a use other than writing the attribute.
  var safeValue: String? { treatment == .url ? value?.harmlessURL : value }

  static func refused(_ name: String) -> Self {
    Self(name, nil, .refuse)
  }

  @inline(__always)
  func write(to writer: inout TreeWriter) {
    switch treatment {
    case .replace: writer.attribute(name, value, separator: nil)
    case .addClass: writer.attribute(name, value, separator: " ")
    case .addStyle: writer.attribute(name, value, separator: "; ")
    case .url, .appURL: writeURL(to: &writer)
    case .checkName where name.isMarkupName: writer.attribute(name, value, separator: nil)
    case .checkName, .refuse: writer.diagnose(.refusedName(name))
    case .disable:
      writer.attribute(name, value, separator: nil)
      if value != nil { writer.checkForDisabledElements() }
    case .loadModule:
      writer.attribute(name, value, separator: nil)
      guard value != nil else { return }
      writer.environment.bridge?.require(String(name.dropFirst(ReservedAttribute.prefix.count + 1)))
    }
  }

  private func writeURL(to writer: inout TreeWriter) {
    guard let value, PathPrefix.applies(to: value) else {
      return writer.attribute(name, value?.harmlessURL, separator: nil)
    }
    let prefix = writer.environment.prefix
    let stays =
      prefix == .none || treatment == .url && writer.environment.documentHead?.islandNumber != nil
    writer.attribute(name, stays ? value : prefix.added(to: value), separator: nil)
  }
}

/// The attributes through which the server talks to the client.
package enum ReservedAttribute {
  static let prefix = "data-weft"
  /// The events that an element listens for.
  package static let triggers = "data-weft-on"
  /// Stands for the element's inner HTML. In a page it is empty and marks content as not ours.
  package static let markup = "data-weft-html"
  /// Marks an element while one of its async handlers runs.
  package static let pending = "data-weft-pending"
  /// Marks an element that is no control, but listens in a view that is disabled.
  static let disabled = "data-weft-disabled"
  /// Marks an element whose fields are secret.
  package static let sensitive = "data-weft-sensitive"
  /// Marks an SVG path whose `d` travels as edits. No script may change that attribute.
  package static let path = "data-weft-path"
  /// Marks the children of `head` that views contribute.
  package static let head = "data-weft-head"
}
