/// Says which view has the keyboard's focus, and moves the focus when it is set.
///
/// ```swift
/// @FocusState private var field: Field?
///
/// TextField("Name", text: $name).focused($field, equals: .name)
/// Button("Edit the name") { field = .name }
/// ```
///
/// It is false or nil while none of its views has the focus.
@propertyWrapper
public struct FocusState<Value: Hashable & SendableMetatype>: DynamicProperty, Equatable {
  /// Read and write access to a focus state that another view owns.
  @propertyWrapper
  public struct Binding: Equatable {
    fileprivate let value: WeftCore.Binding<Value>
    fileprivate let nowhere: Value

    /// The value of the focus state.
    public var wrappedValue: Value {
      get { value.wrappedValue }
      nonmutating set { value.wrappedValue = newValue }
    }

    /// The binding itself, to hand on.
    public var projectedValue: Self { self }
  }

  /// The browser tells of the focus again after a restart.
  @State private var value: Value
  private let nowhere: Value

  /// Creates a state for one view.
  public init() where Value == Bool {
    _value = State(initialValue: false, saved: false)
    nowhere = false
  }

  /// Creates a state for several views, each with a value of its own.
  public init<Wrapped: Hashable>() where Value == Wrapped? {
    _value = State(initialValue: nil, saved: false)
    nowhere = nil
  }

  /// The value of the view that has the focus.
  public var wrappedValue: Value {
    get { value }
    nonmutating set { value = newValue }
  }

  /// What ``View/focused(_:equals:)`` takes.
  public var projectedValue: Binding { Binding(value: $value, nowhere: nowhere) }
}

/// What the server knows of the focus in one view.
private final class FocusTracker: ViewResource {
  var isFocused = false
  var element: ElementHandle?
  var onRelease: (() -> Void)?

  func release() {
    onRelease.take()?()
  }
}

extension View {
  /// Ties the focus of this view to a Boolean.
  public func focused(_ state: FocusState<Bool>.Binding) -> some View {
    focused(state, equals: true)
  }

  /// Gives `state` this value while the focus is in this view, and moves the focus here when it is set so.
  public func focused<Value>(_ state: FocusState<Value>.Binding, equals value: Value) -> some View {
    WriterReader { writer in
      let tracker = writer.resource(FocusTracker.self)
      let bridge = writer.environment.bridge
      func leave() {
        if state.wrappedValue == value { state.wrappedValue = state.nowhere }
      }
      tracker.onRelease = { if tracker.isFocused { leave() } }
      let isWanted = state.wrappedValue == value
      // A view that loses the focus to another has nothing to do.
      if exchange(&tracker.isFocused, with: isWanted) != isWanted,
        isWanted || state.wrappedValue == state.nowhere
      {
        writer.site.afterRender {
          bridge?.send(isWanted ? "takeFocus" : "dropFocus", in: "focus") { tracker.element?.id }
        }
      }
      return changingElements(at: .element) { element in
        element.attributes(.behavior("focus")).onWrite { tracker.element = $0.currentElement }
          .listening(for: Trigger(name: "weft-focus")) { values in
            tracker.isFocused = values == ["true"]
            if tracker.isFocused { state.wrappedValue = value } else { leave() }
            return nil
          }
      }
    }
  }

  /// Sets `state` to `value` as this view appears, unless one of its views has the focus.
  public func defaultFocus<Value>(_ state: FocusState<Value>.Binding, _ value: Value) -> some View {
    onAppear { if state.wrappedValue == state.nowhere { state.wrappedValue = value } }
  }

  /// Makes this view a stop of the Tab key, so that it can have the focus and hear keys.
  public func focusable(_ isFocusable: Bool = true) -> some View {
    attributes(.attribute("tabindex", isFocusable ? "0" : nil))
  }
}
