// SwiftUI has these, and Weft does not. Each is declared so that the compiler says what to write.
// docs/swiftui.md lists them.

/// Exists to give a clear error.
@available(
  *, unavailable,
  message: "write Link(_:destination:) to a Page, or Label(…).tag(…) in a List(selection:)"
)
public typealias NavigationLink = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write NavigationSplitView or NavigationStack")
public typealias NavigationView = LeftOutView

/// Exists to give a clear error.
@available(
  *, unavailable,
  message: "layout happens in the browser: use frame(maxWidth:), horizontalSizeClass or onResize"
)
public typealias GeometryReader = LeftOutView

/// Exists to give a clear error.
@available(
  *, unavailable, message: "layout happens in the browser: use flexWrap() or horizontalSizeClass"
)
public typealias ViewThatFits = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write List(…).lazy(), or VStack for a few views")
public typealias LazyVStack = VStack

/// Exists to give a clear error.
@available(*, unavailable, message: "write LazyHGrid with one row, or HStack for a few views")
public typealias LazyHStack = HStack

/// Exists to give a clear error.
@available(*, unavailable, message: "write Image(_:label:), which the browser loads by itself")
public typealias AsyncImage = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write input(.type(.color)).bind($text)")
public typealias ColorPicker = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write Link, or a button with ClientAction.copy")
public typealias ShareLink = LeftOutView

/// Exists to give a clear error.
@available(
  *, unavailable, message: "there is no edit mode: onDelete and onMove always show their controls"
)
public typealias EditButton = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write HStack, or ToolbarItemGroup in a toolbar")
public typealias ControlGroup = LeftOutView

/// Exists to give a clear error.
@available(
  *, unavailable,
  message: "write Text(_:style:), or a task that sleeps on the clock of the environment"
)
public typealias TimelineView = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "write a Shape, or SVG elements")
public typealias Canvas = LeftOutView

/// Exists to give a clear error.
@available(*, unavailable, message: "keep an @Observable class in @State")
@propertyWrapper
public struct StateObject<Value> {
  /// The value.
  public var wrappedValue: Value

  /// Takes the value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}

/// Exists to give a clear error.
@available(*, unavailable, message: "pass an @Observable class as a plain property")
@propertyWrapper
public struct ObservedObject<Value> {
  /// The value.
  public var wrappedValue: Value

  /// Takes the value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}

/// Exists to give a clear error.
@available(*, unavailable, message: "write @Environment(Model.self) var model: Model")
@propertyWrapper
public struct EnvironmentObject<Value> {
  /// The value.
  public var wrappedValue: Value

  /// Takes the value.
  public init(wrappedValue: Value) { self.wrappedValue = wrappedValue }
}

extension View {
  /// Exists to give a clear error.
  @available(*, unavailable, message: "write foregroundStyle(_:)")
  public func foregroundColor(_ color: Color?) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write Tab(_:systemImage:) { … }")
  public func tabItem(@ViewBuilder _ label: () -> some View) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "pages are routes: add a Page, and a Link to it")
  public func navigationDestination<Data>(
    for type: Data.Type, @ViewBuilder destination: (Data) -> some View
  ) -> Self { self }

  /// Exists to give a clear error.
  @available(
    *, unavailable, message: "pages are routes: add a Page, and call navigate from the environment"
  )
  public func navigationDestination(
    isPresented: Binding<Bool>, @ViewBuilder destination: () -> some View
  ) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write sheet(isPresented:)")
  public func fullScreenCover(isPresented: Binding<Bool>, @ViewBuilder content: () -> some View)
    -> Self
  { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write contextMenu { … } or onDelete")
  public func swipeActions(@ViewBuilder content: () -> some View) -> Self { self }

  /// Exists to give a clear error.
  @available(
    *, unavailable, message: "put a Button in the toolbar, or follow changes with onReceive"
  )
  public func refreshable(action: () async -> Void) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write FilePicker with @Uploads")
  public func fileImporter(
    isPresented: Binding<Bool>, allowedContentTypes: [Any], allowsMultipleSelection: Bool = false,
    onCompletion: (Any) -> Void
  ) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write onTapGesture, draggable, or on(.pointerMove)")
  public func gesture(_ gesture: Any) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write contextMenu { … }")
  public func onLongPressGesture(perform action: () -> Void) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write safeAreaPadding on what has to stay clear of it")
  public func ignoresSafeArea() -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write flex(grow:shrink:)")
  public func layoutPriority(_ value: Double) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "leave it out: the whole frame of a view takes taps")
  public func contentShape(_ shape: some Shape) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write environment(_:) with an @Observable class")
  public func environmentObject(_ object: AnyObject) -> Self { self }
}

extension View {
  /// Exists to give a clear error.
  @available(
    *, unavailable, message: "leave it out: fields have one style, which theme variables change"
  )
  public func textFieldStyle(_ style: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "leave it out, or put the form in a GroupBox")
  public func formStyle(_ style: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(
    *, unavailable, message: "leave it out: it is a bar with a value, and a spinner without"
  )
  public func progressViewStyle(_ style: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "leave it out: a title is always in the bar")
  public func navigationBarTitleDisplayMode(_ mode: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write ToolbarItem(placement: .principal)")
  public func navigationSubtitle(_ subtitle: String) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "leave it out: a sheet is as large as its content")
  public func presentationDetents(_ detents: [OtherStyle]) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write font(_:), which icons follow")
  public func imageScale(_ scale: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(
    *, unavailable, message: "write textContentType(_:), or TextField(_:value:) for a number"
  )
  public func keyboardType(_ type: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write textContentType(_:)")
  public func autocorrectionDisabled(_ isDisabled: Bool = true) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write textContentType(_:)")
  public func textInputAutocapitalization(_ kind: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "leave it out: the browser names the key")
  public func submitLabel(_ label: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "leave it out: all text can be selected")
  public func textSelection(_ kind: OtherStyle) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write listStyle(.sidebar), or a VStack")
  public func listRowSeparator(_ visibility: Visibility) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write background(_:) on the row")
  public func listRowBackground(_ view: some View) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write ToolbarItem(placement: .bottomBar), or a VStack")
  public func safeAreaInset(edge: Edge, @ViewBuilder content: () -> some View) -> Self { self }

  /// Exists to give a clear error.
  @available(
    *, unavailable,
    message: "write onDelete, or a Button with keyboardShortcut(.delete, modifiers: [])"
  )
  public func onDeleteCommand(perform action: () -> Void) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write help(_:)")
  public func accessibilityHint(_ hint: String) -> Self { self }

  /// Exists to give a clear error.
  @available(*, unavailable, message: "write attributes(.id(…))")
  public func accessibilityIdentifier(_ identifier: String) -> Self { self }
}

#if !canImport(Darwin)
  extension String {
    /// Exists to give a clear error.
    @available(
      *, unavailable,
      message: "each visitor has a language: call localize, from @Environment(\\.localize)"
    )
    public init(localized key: String) { self = key }
  }
#endif
