extension View {
  /// Shows `content` in a modal sheet while `isPresented` is true.
  ///
  /// The content is mounted only while it shows. Escape, or a click outside, closes the sheet.
  ///
  /// - Parameter title: A heading, which names the sheet for screen readers. Without one, the
  ///   sheet's first heading or line names it.
  public func sheet(
    _ title: String? = nil, isPresented: Binding<Bool>, onDismiss: (() throws -> Void)? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    let item = Binding<Shown?>(
      get: { isPresented.wrappedValue ? Shown() : nil },
      set: { isPresented.wrappedValue = $0 != nil })
    return sheet(title, item: item, onDismiss: onDismiss) { _ in content() }
  }

  /// Shows a sheet for `item` while there is one. Another id gets a fresh sheet.
  public func sheet<Item: Identifiable>(
    _ title: String? = nil, item: Binding<Item?>, onDismiss: (() throws -> Void)? = nil,
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    Group {
      self
      Sheet(title: title, item: item, onDismiss: onDismiss, content: content)
    }
  }
}

private struct Shown: Identifiable {
  var id: Bool { true }
}

private struct Sheet<Item: Identifiable, Content: View>: BuiltInView {
  static var pathStep: String { "Sheet" }

  let title: String?
  let item: Binding<Item?>
  let onDismiss: (() throws -> Void)?
  let content: (Item) -> Content

  var body: some View {
    Group {
      if let shown = item.wrappedValue {
        Modal(isPresented: isShowing(shown.id)) { id in
          dialog(.attribute("closedby", "any"), naming(id)) {
            if let title { h2(.id(id), .class("weft-dialog-title")) { Text(title) } }
            content(shown).authored()
          }
          .themed("weft-dialog weft-sheet")
        }
        .key(shown.id)
        .keyed(as: .item)
      }
    }
    .onChange(of: item.wrappedValue?.id) { old, _ in if old != nil { try onDismiss?() } }
  }

  /// Returns a binding for one item's sheet, so that a handler that dismisses after an `await`
  /// cannot close another's.
  private func isShowing(_ id: Item.ID) -> Binding<Bool> {
    Binding(
      get: { item.wrappedValue?.id == id },
      set: { if !$0, item.wrappedValue?.id == id { item.wrappedValue = nil } })
  }

  private func naming(_ titleID: String) -> HTMLAttribute {
    title == nil ? .behavior("untitled") : .aria("labelledby", titleID)
  }
}
