/// A drawing for ``Image/init(systemName:)``: lines on a square of 24 by 24.
///
/// Weft has its own drawings for the commonest names of SF Symbols, which ``names`` lists. Each can end in
/// `.circle`, `.square`, `.slash` and `.fill`. Add your own to the environment's `icons`.
public struct Icon: Equatable, Sendable {
  private var path: String
  /// A frame or a slash, around the drawing or over it.
  private var addition = ""
  private var isFramed = false
  /// The opacity of the inside.
  private var fill: Double?
  private var followsDirection = false

  /// The names of Weft's own icons, without the endings that all can have.
  public static var names: [String] { (Array(drawings.keys) + aliases.keys).sorted() }

  static let missing = Icon(path: "M4 4h16v16H4zM4 4l16 16M20 4 4 20")

  /// Creates an icon from the `d` attribute of an SVG path, which is stroked and may be filled too.
  public init(path: String, isFilled: Bool = false) {
    self.path = path
    fill = isFilled ? 1 : nil
  }

  init?(named name: String, among own: [String: Icon]) {
    if let icon = own[name] {
      self = icon
    } else if let path = Self.drawings[Self.aliases[name] ?? name] {
      self.init(path: path)
      followsDirection = name.hasSuffix("ward")
    } else if let dot = name.lastIndex(of: "."),
      var icon = Icon(named: String(name[..<dot]), among: own)
    {
      switch name[dot...] {
      case ".fill": icon.fill = Self.solid.contains(String(name[..<dot])) ? 1 : 0.22
      case ".slash": icon.addition += "M4 4l16 16"
      case ".circle" where !icon.isFramed, ".square" where !icon.isFramed:
        icon.addition = (Self.drawings[String(name[dot...].dropFirst())] ?? "") + icon.addition
        icon.isFramed = true
      default: return nil
      }
      self = icon
    } else {
      return nil
    }
  }

  static func complaint(about name: String) -> String {
    let words = Set(name.split(separator: "."))
    let similar = names.filter {
      !words.isDisjoint(with: $0.split(separator: ".")) || $0.hasPrefix(name.prefix(3))
    }.prefix(4)
    let hint =
      similar.isEmpty ? "Use one of `Icon.names`" : "Try \(similar.joined(separator: ", "))"
    return
      "uses the icon \(name.debugDescription), which Weft does not have. \(hint), or add it to the environment's `icons`."
  }

  func element(isLabelled: Bool) -> HTMLElement<some View> {
    let inside: [HTMLAttribute] = [
      .attribute("fill", fill == nil ? nil : "currentcolor"),
      .attribute("fill-opacity", fill == 1 ? nil : fill?.css),
    ]
    return svg(
      .attribute("viewBox", "0 0 24 24"), .attribute("role", isLabelled ? "img" : nil),
      .aria("hidden", isLabelled ? nil : "true"),
      .class("weft-mirrored", if: followsDirection)
    ) {
      SVG.path(.attribute("d", addition.isEmpty ? nil : addition)).attributes(
        isFramed ? inside : [])
      SVG.path(.attribute("d", path), .class("weft-framed", if: isFramed)).attributes(
        isFramed ? [] : inside)
    }
  }
}

extension EnvironmentValues {
  /// The app's own icons by name. They come before Weft's.
  public var icons: [String: Icon] {
    get { self[ofType: [String: Icon].self] ?? [:] }
    set { self[ofType: [String: Icon].self] = newValue }
  }
}
