extension View {
  /// Shows `content` beside this view while `isPresented` is true. On a phone it is a sheet.
  ///
  /// Escape, or a click outside, closes it.
  ///
  /// - Parameter arrowEdge: The side of this view that it prefers. By default, the bottom.
  public func popover(
    isPresented: Binding<Bool>, arrowEdge: Edge? = nil,
    @ViewBuilder content: @escaping () -> some View
  ) -> some View {
    popover(item: isPresented.asItem, arrowEdge: arrowEdge) { _ in content() }
  }

  /// Shows a popover for `item` while there is one.
  public func popover<Item: Identifiable>(
    item: Binding<Item?>, arrowEdge: Edge? = nil,
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    WriterReader { writer in
      let name = "at-\(writer.uniqueID())"
      writer.environment.bridge?.require("popover")
      return Group {
        attributes(.class(name))
        Sheet(title: nil, item: item, onDismiss: nil, anchor: (name, arrowEdge), content: content)
      }
      .preparing(.popups)
    }
  }

  /// Shows a tooltip while the pointer or the keyboard's focus is on this view. Screen readers say it too.
  public func help(_ titleKey: LocalizedStringKey) -> some View { help(Text(titleKey)) }

  /// Shows a text as a tooltip.
  public func help(_ text: Text) -> some View {
    EnvironmentReader { environment in
      let string = text.string(in: environment)
      return themed(
        Styling(.element, [.behavior("help", string), .aria("description", string)]), by: .popups)
    }
  }
}
