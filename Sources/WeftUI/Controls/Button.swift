/// A control that runs an action.
///
/// ```swift
/// Button("Add") { count += 1 }
/// Button("Delete", role: .destructive) { try await store.delete(note) }
/// ```
///
/// While an async action runs, the button shows a spinner and ignores further presses.
public struct Button: StandardView {
  /// What the button shows.
  public let label: AnyView
  /// What kind of thing the button does.
  public let role: ButtonRole?
  private let handler: ControlAction?

  /// What pressing the button runs.
  public var action: () async throws -> Void { { [handler] in try await handler?() } }

  private init(_ label: some View, _ role: ButtonRole?, handler: ControlAction?) {
    self.label = AnyView(label)
    self.role = role
    self.handler = handler
  }

  /// Creates a button with a title.
  public init(_ title: String, role: ButtonRole? = nil, action: @escaping () throws -> Void) {
    self.init(Text(title), role, handler: .immediate(action))
  }

  /// Creates a button with a title and an async action.
  public init(_ title: String, role: ButtonRole? = nil, action: @escaping () async throws -> Void) {
    self.init(Text(title), role, handler: .awaited(action))
  }

  /// Creates a button that needs no action: one that submits or resets a form, or cancels an alert.
  public init(_ title: String, role: ButtonRole) {
    self.init(Text(title), role, handler: nil)
  }

  /// Creates a button that shows any view.
  public init(
    role: ButtonRole? = nil, action: @escaping () throws -> Void,
    @ViewBuilder label: () -> some View
  ) {
    self.init(label(), role, handler: .immediate(action))
  }

  /// Creates a button that shows any view and has an async action.
  public init(
    role: ButtonRole? = nil, action: @escaping () async throws -> Void,
    @ViewBuilder label: () -> some View
  ) {
    self.init(label(), role, handler: .awaited(action))
  }

  /// A `button`.
  public var body: some View {
    ButtonElement(label: label, role: role, action: handler)
  }
}

private struct ButtonElement: BuiltInView {
  private enum Activity { case idle, running }

  static var pathStep: String { "Button" }

  let label: AnyView
  let role: ButtonRole?
  let action: ControlAction?
  @State private var activity = Activity.idle
  @Environment(\.buttonStyle) private var style
  @Environment(\.isEnabled) private var isEnabled
  @Environment(\.actionGuard) private var actionGuard
  @Environment(\.isInAlert) private var isInAlert
  @Environment(\.dismiss) private var dismiss

  init(label: AnyView, role: ButtonRole?, action: ControlAction?) {
    self.label = label
    self.role = role
    self.action = action
  }

  var body: some View {
    listening(
      button(
        .type(type), .class("weft-destructive", if: role == .destructive), .disabled(!isEnabled),
        .aria("disabled", activity == .running ? "true" : nil)
      ) { label.authored(as: .label) }
      .themed("weft-flex weft-button \(style.className(for: role))", layer: .paint))
  }

  private var type: HTMLAttribute.ControlType {
    // An alert closes as its form is submitted. Enter in one of its fields must not cancel.
    if isInAlert { return role == .cancel ? .button : .submit }
    return role == .submit ? .submit : role == .reset ? .reset : .button
  }

  private func listening<Label>(_ element: HTMLElement<Label>) -> HTMLElement<Label> {
    guard isEnabled else { return element }
    let pressable = element.guarded(by: actionGuard).on(.click, run: exclusiveAction)
    guard isInAlert, role == .cancel else { return pressable }
    return pressable.attributes([.autofocus()])
      .on(.click) { dismiss() }
      .on(.keyDown(.escape).onWindow(), run: exclusiveAction)
  }

  private var exclusiveAction: ControlAction? {
    guard case .awaited(let work) = action else { return action }
    return .awaited {
      guard activity == .idle else { return }
      activity = .running
      defer { activity = .idle }
      try await work()
    }
  }
}

/// What kind of thing a button does.
@nonexhaustive
public enum ButtonRole: Sendable {
  /// Destroys something, and is red.
  case destructive
  /// Backs out. In an alert it has the focus, and Escape presses it.
  case cancel
  /// Submits the ``Form`` around it, which no other button does.
  case submit
  /// Takes the ``Form`` around it back to what was last saved.
  case reset
}

/// What a control runs. Only one that can suspend costs a task and shows as pending.
enum ControlAction {
  case immediate(() throws -> Void)
  case awaited(() async throws -> Void)

  func callAsFunction() async throws {
    switch self {
    case .immediate(let action): try action()
    case .awaited(let action): try await action()
    }
  }
}

extension HTMLElement {
  func on(_ event: HTMLEvent<some Any>, run action: ControlAction?) -> Self {
    switch action {
    case .immediate(let action): on(event, perform: action)
    case .awaited(let action): on(event, perform: action)
    case nil: self
    }
  }
}
