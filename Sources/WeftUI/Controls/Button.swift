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
  public init(
    _ titleKey: LocalizedStringKey, role: ButtonRole? = nil, action: @escaping () throws -> Void
  ) {
    self.init(Text(titleKey), role, handler: .immediate(action))
  }

  /// Creates a button with a title and an async action.
  public init(
    _ titleKey: LocalizedStringKey, role: ButtonRole? = nil,
    action: @escaping () async throws -> Void
  ) {
    self.init(Text(titleKey), role, handler: .awaited(action))
  }

  /// Creates a button with a title and an icon.
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String, role: ButtonRole? = nil,
    action: @escaping () throws -> Void
  ) {
    self.init(Label(titleKey, systemImage: systemImage), role, handler: .immediate(action))
  }

  /// Creates a button with a title, an icon and an async action.
  public init(
    _ titleKey: LocalizedStringKey, systemImage: String, role: ButtonRole? = nil,
    action: @escaping () async throws -> Void
  ) {
    self.init(Label(titleKey, systemImage: systemImage), role, handler: .awaited(action))
  }

  /// Creates a button that needs no action: one that submits or resets a form, or cancels an alert.
  public init(_ titleKey: LocalizedStringKey, role: ButtonRole) {
    self.init(Text(titleKey), role, handler: nil)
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
  @Environment(\.isEnabled) private var isEnabled
  @Environment(\.actionGuard) private var actionGuard
  @Environment(\.controlPlace) private var place
  @Environment(\.dismiss) private var dismiss
  @Environment(\.self) private var environment

  init(label: AnyView, role: ButtonRole?, action: ControlAction?) {
    self.label = label
    self.role = role
    self.action = action
  }

  var body: some View {
    let look = environment.buttonLook
    let shown = place == .menu || place == .suggestions ? label : look.custom?(label, role) ?? label
    let element = button(
      .type(type), .class("weft-destructive", if: role == .destructive), .disabled(!isEnabled),
      .aria("disabled", activity == .running ? "true" : nil)
    ) { shown.authored(as: .label) }
    return listening(dressed(element, in: look))
  }

  private var isInAlert: Bool { place == .alert }

  private func dressed<Label>(_ element: HTMLElement<Label>, in look: ButtonLook) -> HTMLElement<
    Label
  > {
    switch place {
    case .menu: element.asMenuItem()
    case .suggestions: element.asMenuItem(role: "option")
    default: element.themed("weft-flex weft-button \(look.className(for: role))", layer: .paint)
    }
  }

  private var type: HTMLAttribute.ControlType {
    // An alert closes as its form is submitted. Enter in one of its fields must not cancel.
    if isInAlert { return role == .cancel ? .button : .submit }
    return role == .submit ? .submit : role == .reset ? .reset : .button
  }

  private func listening<Label>(_ element: HTMLElement<Label>) -> HTMLElement<Label> {
    guard isEnabled else { return element }
    let click = HTMLEvent.click.ignoringFields(role == .cancel)
    let pressable = element.guarded(by: actionGuard).on(click, run: exclusiveAction)
    if place == .toast { return pressable.on(click) { dismiss() } }
    guard isInAlert else { return role == nil ? pressable : playingRole(pressable) }
    guard role == .cancel else { return pressable }
    return pressable.attributes([.autofocus()])
      .on(click) { dismiss() }
      .on(.keyDown(.escape).onWindow(), run: exclusiveAction)
  }

  /// Has the button do what its role says where no `form` does that, or else reports it.
  private func playingRole<Label>(_ element: HTMLElement<Label>) -> HTMLElement<Label> {
    if role == .cancel, action == nil, dismiss.isPresented != nil {
      return element.on(.click.ignoringFields()) { dismiss() }
    }
    var handle: ElementHandle?
    var isInForm: Bool { (role == .submit || role == .reset) && handle?.node?.form != nil }
    let submit = role == .submit ? environment.submitAction : nil
    let followed = element.onWrite { writer in
      handle = writer.currentElement
      guard action == nil, submit == nil else { return }
      writer.site.afterRender { [site = writer.site] in
        if !isInForm, handle?.node != nil { site.diagnose(role?.complaintWhenIdle ?? "") }
      }
    }
    // A button's own action takes the place of the one for Enter.
    guard let submit, action == nil else { return followed }
    return followed.on(.click, run: exclusive(.awaited { if !isInForm { try await submit() } }))
  }

  private var exclusiveAction: ControlAction? { exclusive(action) }

  private func exclusive(_ action: ControlAction?) -> ControlAction? {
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
  /// Backs out, whatever the fields hold. In an alert it has the focus, and Escape presses it. In a
  /// sheet, one with no action closes that.
  case cancel
  /// Submits the ``Form`` around it, which no other button does. With no bound form and no action, it
  /// runs the `onSubmit` around it.
  case submit
  /// Takes the ``Form`` around it back to what was last saved.
  case reset

  /// What to tell the author of a button with this role that does nothing.
  fileprivate var complaintWhenIdle: String {
    let remedy =
      switch self {
      case .submit: "Put it in a `Form($model)`, add `.onSubmit` around it"
      case .reset: "Put it in a `Form($model)`"
      case .cancel, .destructive: "Put it in an alert"
      }
    return "has a \(self) button that does nothing. \(remedy), or give it an action."
  }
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
