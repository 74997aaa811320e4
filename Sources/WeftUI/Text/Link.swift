import WeftFoundation

/// A link to a page of this app or of another site.
///
/// A link to the page that is showing has `aria-current`. In a sidebar, so has the one link that comes
/// closest to it, such as that to `/orders` on the page `/orders/7`.
public struct Link<Label: View>: StandardView {
  /// The path or URL that it leads to.
  public let destination: String
  private let label: Label
  private var titleKey: LocalizedStringKey?

  /// Creates a link around any view.
  public init(destination: String, @ViewBuilder label: () -> Label) {
    self.destination = destination
    self.label = label()
  }

  /// Creates a link to a URL around any view.
  public init(destination: URL, @ViewBuilder label: () -> Label) {
    self.init(destination: destination.relativeString, label: label)
  }

  /// An `a`. With a `buttonStyle`, it looks like such a button.
  public var body: some View { Element(link: self) }

  private struct Element: PrimitiveView {
    let link: Link

    static func write(_ view: Self, to writer: inout TreeWriter) {
      let link = view.link
      let environment = writer.environment
      writer.contribute(link.destination, to: environment.sidebarLinks)
      let label = link.titleKey.flatMap { $0.string(in: environment) as? Label } ?? link.label
      let look = environment.buttonLook
      let styled = environment.controlPlace == .menu ? nil : look.custom?(AnyView(label), nil)
      link.anchor(in: environment).containing { _ in
        Concealed(content: label, if: styled != nil)
        styled.hiddenFromPaths()
      }
      .write(into: &writer)
    }
  }

  private func anchor(in environment: EnvironmentValues) -> HTMLElement<EmptyView> {
    let anchor = a(.href(destination), .aria("current", currency(in: environment)))
    let place = environment.controlPlace
    if place == .menu { return anchor.asMenuItem() }
    let look = environment.buttonLook
    guard look.isAutomatic, place != .toolbar else {
      return anchor.themed("weft-flex weft-button \(look.className(for: nil))", layer: .paint)
    }
    let isText = Label.self == String.self
    return anchor.attributes(.class("weft-underline", if: isText)).themed(
      isText ? "weft-link" : "weft-link weft-flex weft-stack")
  }

  /// Returns the value of `aria-current`.
  private func currency(in environment: EnvironmentValues) -> String? {
    guard destination.hasPrefix("/"), let address = environment.bridge?.address?(),
      let own = Likeness(of: destination, to: address)
    else { return nil }
    guard let others = environment.sidebarLinks?.texts else { return own.isWhole ? "page" : nil }
    let isClosest = others.allSatisfy {
      Likeness(of: $0, to: address).map { $0.rank <= own.rank } != false
    }
    return !isClosest ? nil : own.isSamePath ? "page" : "true"
  }
}

extension Link<String> {
  /// Creates an underlined link.
  public init(_ titleKey: LocalizedStringKey, destination: String) {
    self.init(destination: destination) { titleKey.plain }
    self.titleKey = titleKey
  }

  /// Creates an underlined link to a URL.
  public init(_ titleKey: LocalizedStringKey, destination: URL) {
    self.init(titleKey, destination: destination.relativeString)
  }
}

/// How close a link's destination comes to the address of the page.
private struct Likeness {
  let isSamePath: Bool
  /// Whether the link leads to this very page, or to its path with no query.
  let isWhole: Bool
  /// The number of segments and of query parameters that the two share.
  let rank: (Int, Int)

  /// Returns nil unless the address has all of the destination's segments and parameters.
  init?(of destination: String, to address: String) {
    func parts(of url: String) -> (path: [Substring], query: Set<Substring>) {
      let path = url.prefix { $0 != "?" }
      return (
        path.split(separator: "/"), Set(url[path.endIndex...].dropFirst().split(separator: "&"))
      )
    }
    guard destination.hasPrefix("/"), !destination.hasPrefix("//"), !destination.contains("#")
    else { return nil }
    let link = parts(of: destination)
    let page = parts(of: address)
    isSamePath = link.path == page.path
    guard isSamePath || !link.path.isEmpty && page.path.starts(with: link.path),
      link.query.isSubset(of: page.query)
    else { return nil }
    isWhole = isSamePath && (link.query.isEmpty || link.query == page.query)
    rank = (link.path.count, link.query.count)
  }
}

/// Writes its content in the same place whether or not it shows, so that its stable path holds.
private struct Concealed<Content: View>: PrimitiveView {
  let content: Content
  let isConcealed: Bool

  init(content: Content, if isConcealed: Bool) {
    self.content = content
    self.isConcealed = isConcealed
  }

  static func write(_ view: Self, to writer: inout TreeWriter) {
    guard view.isConcealed else { return view.content.write(into: &writer) }
    span(.hidden()) { view.content }.write(into: &writer)
  }
}

extension EnvironmentValues {
  private enum SidebarLinksKey: EnvironmentKey {
    static var defaultValue: Contributions? { nil }
  }

  /// Collects the destinations of the links in a sidebar.
  var sidebarLinks: Contributions? {
    get { self[SidebarLinksKey.self] }
    set { self[SidebarLinksKey.self] = newValue }
  }
}
