/// Says why there is nothing to show, and what to do about it.
///
/// ```swift
/// ContentUnavailableView("No orders", systemImage: "tray", description: Text("New ones show here."))
/// ```
public struct ContentUnavailableView: StandardView {
  private let label: AnyView
  private let description: AnyView
  private let actions: AnyView

  /// Creates the view from a label, a description and any buttons.
  public init<Description: View, Actions: View>(
    @ViewBuilder label: () -> some View,
    @ViewBuilder description: () -> Description = { EmptyView() },
    @ViewBuilder actions: () -> Actions = { EmptyView() }
  ) {
    self.label = AnyView(label())
    self.description = AnyView(description())
    self.actions = AnyView(actions())
  }

  /// Creates the view with a title and an icon.
  public init(_ titleKey: LocalizedStringKey, systemImage: String, description: Text? = nil) {
    self.init(label: { Label(titleKey, systemImage: systemImage) }, description: { description })
  }

  /// Says that a search has found nothing.
  public static var search: Self { search(titled: "No results") }

  /// Says that a search for `text` has found nothing.
  public static func search(text: String) -> Self {
    text.isEmpty ? search : search(titled: "No results for “\(text)”")
  }

  private static func search(titled title: LocalizedStringKey) -> Self {
    Self(
      .own(title), systemImage: "magnifyingglass",
      description: Text(own: "Check the spelling, or try another search."))
  }

  /// The three parts in a centred column.
  public var body: some View {
    div {
      div(.class("weft-unavailable-label")) { label.authored(as: .label) }
      div(.class("weft-unavailable-text")) { description.authored(as: .message) }
      div(.class("weft-unavailable-actions")) { actions.authored(as: .actions) }
    }
    .themed("weft-unavailable weft-fill-x weft-fill-y", by: .content, layer: .padding)
    .pathStep(of: Self.self)
  }
}
