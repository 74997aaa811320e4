extension View {
  /// Shows a short message at the foot of the window while `isPresented` is true.
  ///
  /// ```swift
  /// .toast("Note deleted", isPresented: $hasDeleted) { Button("Undo") { restore() } }
  /// ```
  ///
  /// It goes after `duration`, or with nil stays. It waits while the pointer or the focus is on it, and any
  /// of its buttons closes it.
  public func toast<Actions: View>(
    _ titleKey: LocalizedStringKey, isPresented: Binding<Bool>, duration: Duration? = .seconds(8),
    @ViewBuilder actions: @escaping () -> Actions = { EmptyView() }
  ) -> some View {
    toast(item: isPresented.asItem, duration: duration) { _ in
      Text(titleKey)
      actions()
    }
  }

  /// Shows a toast with a text and any buttons while there is an `item`. Another id gets a fresh toast.
  public func toast<Item: Identifiable>(
    item: Binding<Item?>, duration: Duration? = .seconds(8),
    @ViewBuilder content: @escaping (Item) -> some View
  ) -> some View {
    Group {
      self
      Toast(item: item, duration: duration, content: content)
    }
  }
}

private struct Toast<Item: Identifiable, Content: View>: BuiltInView {
  static var pathStep: String { "Toast" }

  let item: Binding<Item?>
  let duration: Duration?
  let content: (Item) -> Content

  var body: some View {
    // A screen reader misses a live region that comes together with its text.
    Portal {
      div(.role("status"), .behavior("toast")) {
        if let shown = item.wrappedValue {
          ToastPanel(
            isPresented: item.isShowing(shown.id), duration: duration,
            content: content(shown).authored()
          )
          .key(shown.id).keyed(as: .item)
        }
      }
      .themed("weft-toasts", by: .popups)
    }
    .detached(into: .toast)
    .environment(\.isEnabled, true)
  }
}

private struct ToastPanel<Content: View>: View {
  let isPresented: Binding<Bool>
  let duration: Duration?
  let content: Content
  @State(saved: false) var hasPointer = false
  @State(saved: false) var hasFocus = false
  @Environment(\.self) var environment

  var body: some View {
    let isCounting = !hasPointer && !hasFocus && environment.isConnected
    div(.class("weft-toast"), .attribute("formnovalidate")) {
      content.environment(\.dismiss, DismissAction(isPresented: isPresented)).buttonStyle(
        .borderless)
      closeButton(named: environment.own("Dismiss")) { isPresented.wrappedValue = false }
    }
    .on(.pointerEnter) { hasPointer = true }
    .on(.pointerLeave) { hasPointer = false }
    .on(.custom("focusin")) { hasFocus = true }
    .on(.custom("focusout")) { hasFocus = false }
    .on(.keyDown(.escape)) { isPresented.wrappedValue = false }
    .task(id: isCounting) {
      guard isCounting, let duration else { return }
      try await environment.clock.sleep(for: duration)
      isPresented.wrappedValue = false
    }
  }
}

/// Returns a button that shows a cross.
func closeButton(named name: String, action: @escaping () -> Void) -> some View {
  button(.type(.button), .class("weft-icon-button"), .aria("label", name)) {
    Image(systemName: "xmark")
  }
  .on(.click.ignoringFields(), perform: action)
}
