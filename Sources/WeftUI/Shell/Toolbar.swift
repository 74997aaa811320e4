/// Where in a column's bars an item goes.
public struct ToolbarItemPlacement: Equatable, Sendable {
  let zone: Bar.Zone
  fileprivate var isProminent = false
  fileprivate var cancels = false

  /// At the end of the top bar.
  public static let automatic = Self(zone: .trailing)
  /// At the end of the top bar, as the main action.
  public static let primaryAction = Self(zone: .trailing, isProminent: true)
  /// At the end of the top bar.
  public static let secondaryAction = automatic
  /// At the end of the top bar.
  public static let topBarTrailing = automatic
  /// Before the title.
  public static let navigation = Self(zone: .leading)
  /// Before the title.
  public static let topBarLeading = navigation
  /// After the title.
  public static let principal = Self(zone: .center)
  /// In the bottom bar.
  public static let bottomBar = Self(zone: .bottom)
  /// In the bottom bar.
  public static let status = bottomBar
  /// In the bottom bar, as the way out of a sheet, whatever its fields hold.
  public static let cancellationAction = Self(zone: .bottom, cancels: true)
  /// In the bottom bar.
  public static let destructiveAction = bottomBar
  /// At the end of the bottom bar, as the main action of a sheet.
  public static let confirmationAction = Self(zone: .bottom, isProminent: true)
}

/// Controls for one place in a ``View/toolbar(content:)``.
public struct ToolbarItem<Content: View>: View {
  private let placement: ToolbarItemPlacement
  private let content: Content
  @Environment(\.self) private var environment

  /// Creates an item.
  public init(placement: ToolbarItemPlacement = .automatic, @ViewBuilder content: () -> Content) {
    self.placement = placement
    self.content = content()
  }

  /// The content, in its place in the bar.
  public var body: some View {
    let styled = content.authored().environment(
      \.buttonLook,
      placement.isProminent ? ButtonLook(standard: .borderedProminent) : environment.buttonLook
    )
    .ignoringInvalidFields(placement.cancels)
    if let bar = environment.bar, environment.controlPlace == .toolbar, placement.zone != .trailing
    {
      Portal(to: bar.outlet(placement.zone)) { styled }
    } else {
      EffectView(styled) { writer in
        guard writer.environment.controlPlace != .toolbar else { return }
        writer.site.diagnose("has a ToolbarItem that is in no toolbar. Put it in `.toolbar { }`.")
      }
    }
  }
}

extension ToolbarItem: BuiltInView {
  package static var pathStep: String { "ToolbarItem" }
}

/// Several controls for one place in a toolbar.
public typealias ToolbarItemGroup = ToolbarItem

/// What a toolbar takes, under the name that SwiftUI gives it.
public typealias ToolbarContent = View

/// Builds the content of a toolbar.
public typealias ToolbarContentBuilder = ViewBuilder

extension View {
  /// Puts controls and ``ToolbarItem``s into the bar of the column around this view, while it shows.
  /// Outside any column, the view gets a bar of its own.
  public func toolbar(@ViewBuilder content: () -> some View) -> some View {
    InColumn(content: self, extra: Toolbar(content: content()))
  }

  /// Puts a search field into the bar of the column around this view.
  public func searchable(text: Binding<String>, prompt: Text? = nil) -> some View {
    InColumn(content: self, extra: Search(text: text, prompt: prompt))
  }

  /// Puts a search field with a hint into the bar.
  public func searchable(text: Binding<String>, prompt titleKey: LocalizedStringKey) -> some View {
    searchable(text: text, prompt: Text(titleKey))
  }

  /// Puts a search field with a hint that is not translated into the bar.
  @_disfavoredOverload
  public func searchable(text: Binding<String>, prompt: some StringProtocol) -> some View {
    searchable(text: text, prompt: Text(prompt))
  }

  /// Lists suggestions under the search field of a ``searchable(text:prompt:)-(_,Text?)`` in this view.
  public func searchSuggestions(@ViewBuilder _ suggestions: () -> some View) -> some View {
    environment(
      \.searchSuggestions, SearchSuggestions(list: Suggestions(content: AnyView(suggestions()))))
  }

  /// Makes this view a suggestion that puts `completion` into the search field.
  public func searchCompletion(_ completion: String) -> some View {
    textInputCompletion(completion)
  }
}

/// Content and what it adds to a bar, in a column of their own if they are in none.
private struct InColumn<Content: View, Extra: View>: PrimitiveView {
  let content: Content
  let extra: Extra

  // A mounted view never comes into a column or leaves one, so each block always takes the same branch.
  static func write(_ view: Self, to writer: inout TreeWriter) {
    let both = Group {
      view.content
      view.extra.undecorated()
    }
    guard writer.environment.bar == nil else { return both.write(into: &writer) }
    Column(both, classes: "weft-loose", heading: .h2).write(into: &writer)
  }
}

private struct Toolbar<Content: View>: BuiltInView {
  static var pathStep: String { "Toolbar" }

  let content: Content
  @Environment(\.self) var environment

  var body: some View {
    if let bar = environment.bar, !environment.isOutOfSight {
      Portal(to: bar.outlet(.trailing)) { content.authored() }.detached(into: .toolbar)
    }
  }
}

private struct SearchSuggestions {
  let list: Suggestions
}

private struct Search: BuiltInView {
  static var pathStep: String { "Search" }

  let text: Binding<String>
  let prompt: Text?
  @Environment(\.self) var environment

  var body: some View {
    if let bar = environment.bar, !environment.isOutOfSight {
      Portal(to: bar.outlet(.search)) {
        div(.role("search"), .class("weft-search")) {
          Image(systemName: "magnifyingglass")
          LineInput(
            context: ControlContext(
              naming: .aria("label", environment.own("Search")), isEnabled: environment.isEnabled),
            prompt: prompt ?? Text(own: "Search")
          ) { AnyView($0.attributes(.type(.search)).bind(text)) }
        }
      }
      .outsideAnyField()
      .environment(\.suggestions, environment.searchSuggestions?.list)
      .environment(\.submitAction, environment.searchAction?.action)
    }
  }
}

private struct SearchAction {
  let action: ControlAction
}

/// The kinds of field that an `onSubmit` is for.
public enum SubmitTriggers: Sendable {
  /// Text fields, or the field of a `searchable`.
  case text, search
}

extension View {
  /// Runs `action` when Enter is pressed in a field of this kind in this view.
  public func onSubmit(of kind: SubmitTriggers, _ action: @escaping () async throws -> Void)
    -> some View
  {
    changingEnvironment { values in
      if kind == .search {
        values.searchAction = SearchAction(action: .awaited(action))
      } else {
        values.submitAction = .awaited(action)
      }
    }
  }
}

extension EnvironmentValues {
  fileprivate var searchSuggestions: SearchSuggestions? {
    get { self[ofType: SearchSuggestions.self] }
    set { self[ofType: SearchSuggestions.self] = newValue }
  }

  fileprivate var searchAction: SearchAction? {
    get { self[ofType: SearchAction.self] }
    set { self[ofType: SearchAction.self] = newValue }
  }
}
