extension View {
  /// Shows `content` in a modal sheet while `isPresented` is true.
  ///
  /// The content is mounted only while it shows. Escape, or a click outside, closes the sheet.
  ///
  /// - Parameter titleKey: A heading, which names the sheet for screen readers. Without one, the
  ///   sheet's first heading or line names it.
  public func sheet(
    _ titleKey: LocalizedStringKey? = nil, isPresented: Binding<Bool>,
    onDismiss: (() throws -> Void)? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    sheet(titleKey, item: isPresented.asItem, onDismiss: onDismiss) { _ in content() }
  }

  /// Shows a sheet for `item` while there is one. Another id gets a fresh sheet.
  public func sheet<Item: Identifiable>(
    _ titleKey: LocalizedStringKey? = nil, item: Binding<Item?>,
    onDismiss: (() throws -> Void)? = nil,
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    Group {
      self
      Sheet(title: titleKey, item: item, onDismiss: onDismiss, content: content)
    }
  }

  /// Keeps Escape and a click outside from closing the sheet or the popover that this view is in.
  public func interactiveDismissDisabled(_ isDisabled: Bool = true) -> some View {
    attributes(.data("stays", isDisabled ? "" : nil))
  }
}

struct Shown: Identifiable {
  var id: Bool { true }
}

extension Binding<Bool> {
  var asItem: Binding<Shown?> {
    Binding<Shown?>(get: { wrappedValue ? Shown() : nil }, set: { wrappedValue = $0 != nil })
  }
}

extension Binding {
  /// Returns a binding for one item's presentation, so that a handler that dismisses after an `await`
  /// cannot close another's.
  func isShowing<Item: Identifiable>(_ id: Item.ID) -> Binding<Bool> where Value == Item? {
    Binding<Bool>(
      get: { wrappedValue?.id == id },
      set: { if !$0, wrappedValue?.id == id { wrappedValue = nil } })
  }
}

struct Sheet<Item: Identifiable, Content: View>: BuiltInView {
  static var pathStep: String { "Sheet" }

  let title: LocalizedStringKey?
  let item: Binding<Item?>
  let onDismiss: (() throws -> Void)?
  /// For a popover, the class of the view that it points at and the side of that view that it prefers.
  var anchor: (name: String, edge: Edge?)?
  let content: (Item) -> Content

  var body: some View {
    Group {
      if let shown = item.wrappedValue {
        Modal(isPresented: item.isShowing(shown.id)) { id in
          dialog(.attribute("closedby", "any"), naming(id)) {
            if let title { h2(.id(id), .class("weft-dialog-title")) { Text(title) } }
            content(shown).authored()
          }
          .attributes(.behavior("popover", anchor.map { "\($0.name) \($0.edge ?? .bottom)" }))
          .themed(anchor == nil ? "weft-dialog weft-sheet" : "weft-dialog weft-sheet weft-popover")
        }
        .key(shown.id)
        .keyed(as: .item)
      }
    }
    .onChange(of: item.wrappedValue?.id) { old, _ in if old != nil { try onDismiss?() } }
  }

  private func naming(_ titleID: String) -> HTMLAttribute {
    title == nil ? .behavior("untitled") : .aria("labelledby", titleID)
  }
}
