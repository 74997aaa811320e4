extension View {
  /// Makes the text fields in this view combo boxes, which list `suggestions` while the visitor types.
  ///
  /// ```swift
  /// TextField("Customer", text: $name)
  ///   .textInputSuggestions { ForEach(matches) { Text($0.name).textInputCompletion($0.name) } }
  ///   .task(id: name) { matches = try await customers.search(name) }
  /// ```
  ///
  /// Choosing a view with a ``textInputCompletion(_:)`` fills the field, and choosing a ``Button`` runs it.
  public func textInputSuggestions(@ViewBuilder _ suggestions: () -> some View) -> some View {
    environment(\.suggestions, Suggestions(content: AnyView(suggestions())))
  }

  /// Makes the text fields in this view combo boxes, with a suggestion for each element.
  public func textInputSuggestions<Data: RandomAccessCollection>(
    _ data: Data, @ViewBuilder content: @escaping (Data.Element) -> some View
  ) -> some View
  where Data.Element: Identifiable {
    textInputSuggestions { ForEach(data, content: content) }
  }

  /// Makes the text fields in this view combo boxes, with a suggestion for each element, keyed by `id`.
  public func textInputSuggestions<Data: RandomAccessCollection>(
    _ data: Data, id: @escaping (Data.Element) -> some Hashable,
    @ViewBuilder content: @escaping (Data.Element) -> some View
  ) -> some View {
    textInputSuggestions { ForEach(data, id: id, content: content) }
  }

  /// Makes this view a suggestion that puts `completion` into its field.
  public func textInputCompletion(_ completion: String) -> some View {
    div(.data("completion", completion)) { self }.asMenuItem(role: "option")
  }
}

struct Suggestions {
  let content: AnyView
}

/// The list of a combo box. `ClientJS/modules/combo.ts` opens it.
struct SuggestionList: View {
  let id: String
  let content: AnyView
  @Environment(\.self) var environment

  var body: some View {
    Portal {
      div(
        .id(id), .role("listbox"), .attribute("popover", "manual"),
        .aria("label", environment.own("Suggestions"))
      ) {
        content.authored(as: .actions)
      }
      .themed("weft-menu", by: .popups)
    }
    .detached(into: .suggestions)
  }
}

extension HTMLElement {
  func asComboBox(_ listID: String) -> Self {
    attributes(
      .role("combobox"), .aria("controls", listID), .aria("expanded", false),
      .aria("autocomplete", "list"),
      .autocomplete("off"), .behavior("combo"))
  }
}

extension EnvironmentValues {
  var suggestions: Suggestions? {
    get { self[ofType: Suggestions.self] }
    set { self[ofType: Suggestions.self] = newValue }
  }
}
