import WeftCore

/// An attribute of an element. Values are always escaped.
///
/// Repeated classes and styles add up. For any other attribute the last one counts.
public struct HTMLAttribute: Equatable, Sendable {
  @usableFromInline
  enum Treatment: Sendable {
    case replace, addClass, addStyle, refuse, loadModule, bar
    /// A path from the root of the page's site, which for an island is not the app's.
    case sitePath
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

  init(_ name: String, url: String?) {
    if let url, PathPrefix.applies(to: url) {
      self.init(name, url, .sitePath)
    } else {
      self.init(name, url?.harmlessURL)
    }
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
    case "disabled", "readonly", "inert": return Self(lowercased, value, .bar)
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

  /// An attribute whose name starts with `aria-`, which rules out all that has a meaning to us.
  @usableFromInline
  static func ariaAttribute(_ name: String, _ value: String?) -> Self {
    name.isMarkupName ? Self(name, value) : .refused(name)
  }

  /// The attribute `data-weft-MODULE`, which that client module acts on and is loaded for.
  package static func behavior(_ module: String, _ value: String? = "") -> Self {
    Self("\(ReservedAttribute.prefix)-\(module)", value, .loadModule)
  }

  static func refused(_ name: String) -> Self {
    Self(name, nil, .refuse)
  }

  @inline(__always)
  func write(to writer: inout TreeWriter) {
    switch treatment {
    case .replace: writer.attribute(name, value, separator: nil)
    case .addClass: writer.attribute(name, value, separator: " ")
    case .addStyle: writer.attribute(name, value, separator: "; ")
    case .sitePath, .appURL: writePrefixed(to: &writer)
    case .refuse: writer.diagnose(.refusedName(name))
    case .bar:
      writer.attribute(name, value, separator: nil)
      writer.noteBarrier(isUp: value != nil)
    case .loadModule:
      writer.attribute(name, value, separator: nil)
      guard value != nil else { return }
      writer.environment.bridge?.require(String(name.dropFirst(ReservedAttribute.prefix.count + 1)))
    }
  }

  private func writePrefixed(to writer: inout TreeWriter) {
    let (prefix, head) = (writer.environment.prefix, writer.environment.documentHead)
    let isHosts = treatment == .sitePath && head?.islandNumber != nil
    writer.attribute(name, isHosts ? value : value.map(prefix.added), separator: nil)
  }
}

/// The attributes through which the server talks to the client.
package enum ReservedAttribute {
  static let prefix = "data-weft"
  /// The events that an element listens for.
  package static let triggers = "data-weft-on"
  /// Stands for the element's inner HTML. In a page it is empty and marks content as not ours.
  package static let markup = "data-weft-html"
  /// Set while one of the element's async handlers runs.
  package static let pending = "data-weft-pending"
  /// Marks fields whose values are kept out of patch logs.
  package static let sensitive = "data-weft-sensitive"
  /// Marks the children of `head` that views contribute.
  package static let head = "data-weft-head"
}
