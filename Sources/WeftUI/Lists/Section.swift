/// A group of rows in a ``List``, or of fields in a `Form`, with a header and a footer.
///
/// ```swift
/// Section("Fruit") { ForEach(fruit) { Text($0.name) } }
/// ```
public struct Section<Header: View, Content: View, Footer: View>: StandardSection {
  private let parts: (header: Header, content: Content, footer: Footer)

  /// Creates a section. The header and the footer can be left out.
  public init(
    @ViewBuilder content: () -> Content, @ViewBuilder header: () -> Header = { EmptyView() },
    @ViewBuilder footer: () -> Footer = { EmptyView() }
  ) {
    parts = (header(), content(), footer())
  }

  /// Creates a section with a title as its header.
  public init(
    _ titleKey: LocalizedStringKey, @ViewBuilder content: () -> Content,
    @ViewBuilder footer: () -> Footer = { EmptyView() }
  ) where Header == Text {
    parts = (Text(titleKey), content(), footer())
  }

  /// What goes above the rows.
  public var header: AnyView { AnyView(parts.header) }
  /// The rows.
  public var content: AnyView { AnyView(parts.content) }
  /// What goes below the rows.
  public var footer: AnyView { AnyView(parts.footer) }

  /// A `section`. In a list it is one item, whose rows are a list of their own.
  public var body: some View {
    EnvironmentReader(content: form).pathStep(of: Self.self, title: (parts.header as? Text)?.string)
  }

  @ViewBuilder private func form(in environment: EnvironmentValues) -> some View {
    if environment.controlPlace == .menu || environment.controlPlace == .suggestions {
      MenuGroup(
        header: Header.self == EmptyView.self ? nil : parts.header.authored(as: .header),
        content: parts.content.authored())
    } else {
      box
    }
  }

  private var box: some View {
    StylingReader { [parts] stylings in
      section {
        if Header.self != EmptyView.self {
          div(.class("weft-section-header")) { parts.header.authored(as: .header) }
        }
        if stylings.contains(.listRow) {
          div(.class("weft-rows"), .role("list")) { parts.content.authored().styled(.listRow) }
        } else {
          parts.content.authored()
        }
        if Footer.self != EmptyView.self {
          div(.class("weft-section-footer")) { parts.footer.authored(as: .footer) }
        }
      }
      .themed("weft-section weft-fill-x")
    }
  }
}

extension Section: ListPart {
  func add(to rows: inout ListRows, at place: ListRows.Place) {
    if Header.self != EmptyView.self {
      rows.add(ListRow(kind: .header, key: place.path + "^") { header })
    }
    rows.add(parts.content, at: place.appending("/"))
    if Footer.self != EmptyView.self {
      rows.add(ListRow(kind: .footer, key: place.path + "$") { footer })
    }
  }
}

/// A ``Section`` of any content, for a `BodyRenderer` to recognise.
public protocol StandardSection: StandardView {
  /// What goes above the rows.
  var header: AnyView { get }
  /// The rows.
  var content: AnyView { get }
  /// What goes below the rows.
  var footer: AnyView { get }
}
