/// The places in the bars of a column that views can put things in.
struct Bar: Equatable {
  enum Zone {
    case leading, center, search, trailing, bottom
  }

  let id: String

  func outlet(_ zone: Zone) -> String { "\(id) \(zone)" }
}

extension EnvironmentValues {
  var bar: Bar? {
    get { self[ofType: Bar.self] }
    set { self[ofType: Bar.self] = newValue }
  }
}

/// Content that scrolls between a bar with its title and tools, and another for actions. It takes no step
/// in a stable path.
struct Column<Start: View, End: View, Content: View>: PrimitiveView {
  var classes = ""
  var heading = Text.HeadingLevel.h1
  /// Whether the column's title is that of the page too.
  var titlesPage = true
  /// The column's own controls, at either end of its bar.
  let start: Start
  let end: End
  let content: Content

  static func write(_ view: Self, to writer: inout TreeWriter) {
    let bar = Bar(id: writer.uniqueID())
    let headings = writer.contributions()
    headings.titlesPage = view.titlesPage && writer.environment.dismiss.isPresented == nil
    func zone(_ zone: Bar.Zone) -> HTMLElement<PortalOutlet> {
      div(.class("weft-bar-\(zone)")) { PortalOutlet(bar.outlet(zone)) }
    }
    div {
      div(.class("weft-bar")) {
        view.start
        zone(.leading)
        Heading(titles: headings, level: view.heading)
        zone(.center)
        zone(.search)
        zone(.trailing).attributes(
          .role("toolbar"), .aria("label", writer.environment.own("Tools")), .behavior("shell"))
        view.end
      }
      .hiddenFromPaths()
      div(.class("weft-column-body weft-flex weft-stack"), .axis(.vertical)) {
        view.content.changingEnvironment { values in
          values.bar = bar
          values.headings = headings
        }
      }
      zone(.bottom).hiddenFromPaths()
    }
    .themed("weft-column weft-fill-x \(view.classes)", by: .shell, layer: .size)
    .write(into: &writer)
  }
}

extension Column where Start == EmptyView, End == EmptyView {
  init(_ content: Content, classes: String = "", heading: Text.HeadingLevel = .h1) {
    self.init(
      classes: classes, heading: heading, start: EmptyView(), end: EmptyView(), content: content)
  }
}

private struct Heading: View {
  let titles: Contributions
  let level: Text.HeadingLevel

  var body: some View {
    if let title = titles.texts.last, !title.isEmpty { Text(title).accessibilityHeading(level) }
  }
}

/// Content under a bar with its `navigationTitle` and its `toolbar`. Pages are routes: link to them with ``Link``.
public struct NavigationStack<Root: View>: StandardView {
  private let root: Root

  /// Creates a column.
  public init(@ViewBuilder root: () -> Root) {
    self.root = root()
  }

  /// The bar and the content.
  public var body: some View {
    EnvironmentReader {
      Column(root, classes: "weft-fill-y", heading: $0.dismiss.isPresented == nil ? .h1 : .h2)
    }
  }
}
