/// A bound field, as the page and its forms see it.
protocol FormField: AnyObject {
  var link: BindingLink { get }
  /// Identifies the field's binding.
  var source: [AnyHashable]? { get }
  var hasRules: Bool { get }
  var editCount: Int { get }
  /// Whether something else has replaced what the visitor entered.
  var hasLostEdit: Bool { get }
  var hasAsyncRules: Bool { get }
  /// What is known to be wrong, whether or not it shows yet.
  var problemText: String? { get }

  func canBeRead(from node: PlacedNode) -> Bool
  /// Lets the message show.
  func reveal()
  /// Cleans the value as its rules ask, lets the message show, and forgets the last submit's verdict.
  func prepare()
  /// Runs the async rules.
  func verify() async throws
  /// Shows a message for as long as the field has the value that was submitted.
  func raise(_ message: String)
  /// Hides the message until the field is touched again.
  func accept()
  /// Hides the message, and drops what was typed.
  func reset()
}

/// Where a bound field or form is on the page, and what it edits there.
final class BindingLink {
  enum Place {
    case element(ElementHandle)
    /// The rules of a control that the author has written. They are wherever their message shows.
    /// One that `isImplied` stands back for any other field of the same binding in its view.
    case message(ViewSite, isImplied: Bool)
  }

  var place: Place?
  var target: BindingTarget?
  /// The value at the last render, where the target alone does not say which record this is.
  var shown: Any?
  /// The value that the visitor last gave, until it is submitted or reset.
  var lastEdit: Any?

  var element: ElementHandle? { if case .element(let element) = place { element } else { nil } }

  /// The element, or for a message the element around it.
  var node: PlacedNode? {
    if case .message(let site, _) = place { site.container } else { element?.node }
  }

  fileprivate var site: ViewSite? {
    if case .message(let site, _) = place { site } else { node?.site }
  }

  /// The view that an implied field stands for.
  fileprivate var wrapper: MountedView? {
    if case .message(let site, isImplied: true) = place { site.view } else { nil }
  }

  /// Whether it is on the page, and neither it nor a `fieldset` around it is disabled.
  var isEnabled: Bool {
    guard let node else { return false }
    // What is bound may also be any element around a group of boxes.
    return node.isField ? !node.isDisabled : !node.lineage.contains { $0.has("disabled") }
  }

  func following<Content>(_ element: HTMLElement<Content>) -> HTMLElement<Content> {
    element.onWrite { self.place = .element($0.currentElement) }
  }
}

/// The bound fields and forms of one page.
package final class PageFields: PageService {
  /// The fields that keep an action from running.
  package struct Obstacle {
    fileprivate let fields: [any FormField]
    /// Whether the event is the first field's own, and says no more than that it was left.
    fileprivate let isLeaving: Bool
  }

  package static let module = "form"
  /// Tells the client that a field or a form has come to edit something else.
  package static let rebindCommand = "rebind"
  /// The class of an element that groups fields and buttons as a `form` would.
  package static let groupClass = "weft-form"

  let fields = Registry<any FormField>()
  let forms = Registry<BindingLink>()
  /// The bindings that a secret field has had. Any other field of theirs is secret too.
  var secretSources: Set<[AnyHashable]> = []
  /// The node in which each secret binding was last edited, and what was typed.
  var secretEdits: [[AnyHashable]: (node: Int, text: String)] = [:]
  /// The ids of the records that a keystroke has just changed, which may be made of what is typed.
  private var editedIDs: [AnyHashable] = []
  /// Whether the async rules have run for the event that waits, and whether they ended without an error.
  private var verification: Bool?
  /// The fields whose texts are no values. Some may have gone.
  private var unread: [ObjectIdentifier: any FormField] = [:]
  /// Work to wait for, such as uploads, by the state that it fills. False calls a submit off.
  private var delays: [[AnyHashable]?: (origin: ElementHandle, wait: () async -> Bool)] = [:]
  private unowned let bridge: BrowserBridge

  package init(bridge: BrowserBridge, tree: Tree) {
    self.bridge = bridge
  }

  package func close() {
    unread = [:]
    delays = [:]
    secretEdits = [:]
  }

  // MARK: The members of a form

  func members(of form: PlacedNode?) -> [any FormField] {
    guard let form else { return [] }
    let all = fields.members
    return all.filter { field in
      guard field.link.node?.belongs(to: form) == true else { return false }
      guard let wrapper = field.link.wrapper else { return true }
      return !all.contains { other in
        other.link.wrapper != wrapper && other.hasRules && other.source == field.source
          && other.link.site?.isInside(wrapper) == true
      }
    }
  }

  /// Has the form that `origin` belongs to call `wait` before it is submitted.
  package func delay(
    formOf origin: ElementHandle, for source: [AnyHashable]?, by wait: @escaping () async -> Bool
  ) {
    delays[source] = (origin, wait)
  }

  func delays(of form: PlacedNode) -> [() async -> Bool] {
    delays.values.filter { $0.origin.node?.belongs(to: form) == true }.map(\.wait)
  }

  // MARK: What fields edit

  /// Notes what a field or a form edits. Returns true if that is something else than before.
  ///
  /// `isReplaced` says that the value has changed, and not by an edit of this field.
  func retarget(_ link: BindingLink, to target: BindingTarget, isReplaced: Bool = false) -> Bool {
    guard let earlier = exchange(&link.target, with: target) else { return false }
    let continues = target.continues(earlier) {
      editedIDs.contains($0) || BindingTarget.isBlank($0) && !isReplaced
    }
    // Two closures do not say what they edit. A button that changes their value may have changed that.
    let isInDoubt =
      isReplaced && !target.isKnown && Trigger.isCommand(bridge.tree?.latestEvent ?? "")
      && link.element?.hadLatestEvent == false
    guard !continues || isInDoubt else { return false }
    // The browser has emptied such a field, so what is typed in it is for the next record.
    if link.element?.hadLatestEvent != true || link.node?.has("data-weft-clears") != true {
      bridge.send(Self.rebindCommand, [ActionGuard.notice], in: Self.module) { link.element?.id }
    }
    return true
  }

  /// Notes that text is being typed into a record, which stays the same one even if its id follows.
  func noteTyping(in link: BindingLink) {
    guard let ids = link.target?.recordIDs, !ids.isEmpty else { return }
    editedIDs = ids
    link.site?.afterRender { [self] in editedIDs = [] }
  }

  // MARK: Actions

  /// Notes whether a field shows text that its value does not stand for.
  func note(_ field: some FormField, isUnread: Bool) {
    guard isUnread || !unread.isEmpty else { return }
    unread[ObjectIdentifier(field.link)] = isUnread ? field : nil
  }

  /// Returns the fields whose rules have to hold for an event. A bound form checks its own by itself.
  private func submittedFields(by event: String, on element: PlacedNode) -> [any FormField] {
    let isEnter = event == "keydown:Enter" && element.name == "input"
    guard isEnter || event == "submit" || event == "click" && element.isSubmitButton,
      !element.ignoresFields(on: event)
    else { return [] }
    let group = element.group.flatMap { $0.isBoundForm || $0.name == "dialog" ? nil : $0 }
    return members(of: group ?? (isEnter ? element : nil)).filter(\.link.isEnabled)
  }

  /// Starts the async rules that an event has to wait for, and returns whether there are any.
  package func startsVerifying(
    for event: String, on element: PlacedNode, then resume: @escaping () -> Void
  ) -> Bool {
    guard verification == nil, let tree = bridge.tree else { return false }
    let fields = submittedFields(by: event, on: element).filter(\.hasAsyncRules)
    guard !fields.isEmpty, fields.allSatisfy({ $0.problemText == nil }) else { return false }
    _ = tree.startPageTask { [self] in
      do {
        for field in fields { try await field.verify() }
        verification = true
      } catch {
        verification = false
        element.site.start { throw error }
      }
      resume()
    }
    return true
  }

  /// Forgets the answer of ``startsVerifying(for:on:then:)``. Returns whether a rule has thrown.
  package func takeFailedVerification() -> Bool {
    verification.take() == false
  }

  /// Returns the fields that an event's handlers might act on, and must not.
  package func obstacle(to event: String, on element: PlacedNode) -> Obstacle? {
    let invalid = submittedFields(by: event, on: element).filter { $0.problemText != nil }
    if !invalid.isEmpty { return Obstacle(fields: invalid, isLeaving: false) }
    guard !unread.isEmpty, !element.ignoresFields(on: event) else { return nil }
    unread = unread.filter { $0.value.link.node != nil }
    let found = unread.values.filter { field in
      guard let node = field.link.node, field.link.isEnabled, !node.isInert else { return false }
      if node.id == element.id {
        return event == "blur" || event == "change" || Trigger.isCommand(event) && event != "click"
      }
      return Trigger.isCommand(event) && element.mayAct(on: node, by: event)
        && (element.group != nil || field.canBeRead(from: element))
    }
    guard !found.isEmpty else { return nil }
    return Obstacle(
      fields: found.sorted { $0.link.node?.id ?? 0 < $1.link.node?.id ?? 0 },
      isLeaving: !Trigger.isCommand(event))
  }

  /// Shows the visitor what is in the way.
  package func show(_ obstacle: Obstacle) {
    for field in obstacle.fields { field.reveal() }
    guard !obstacle.isLeaving, let first = obstacle.fields.first else { return }
    bridge.send("focusInvalid", [first.problemText ?? ""], in: Self.module) { first.link.node?.id }
  }
}

extension PlacedNode {
  fileprivate var isBoundForm: Bool { name == "form" && has("data-weft-\(PageFields.module)") }
  fileprivate var hasNoValidation: Bool { has("formnovalidate") }

  /// The form or the dialog that the node is part of.
  fileprivate var group: PlacedNode? {
    if has("form") { return form }
    return lineage.first { node in
      node.name == "form" || node.name == "dialog"
        || node.attribute("class")?.split(separator: " ").contains(PageFields.groupClass[...])
          == true
    }
  }

  fileprivate func ignoresFields(on event: String) -> Bool {
    triggers.contains { $0.name == event && $0.ignoresFields }
      || attribute("type") == "reset" || lineage.contains(where: \.hasNoValidation)
  }

  /// Returns whether an event of this element may be about a field. It is not if the element is in a
  /// form or a dialog that the field is not in, or if they are in different rows.
  fileprivate func mayAct(on field: PlacedNode, by event: String) -> Bool {
    if event == "submit" ? isBoundForm : event.hasSuffix("click") && field.belongs(to: self) {
      return false
    }
    if let group, !field.belongs(to: group) { return false }
    let closed = field.lineage.contains { $0.attribute("data-weft-dialog") == "closed" }
    return !closed && !isInAnotherRow(than: field)
  }
}

extension View {
  /// Keeps the fields in this view from the group and the message slot around it.
  package func outsideAnyField() -> some View {
    environment(\.choiceGroup, nil).environment(\.messageSlot, nil)
  }
}

extension View {
  /// Lets the buttons in this view act while a field shows text that is no value, or breaks a rule.
  /// It is for those that do not use the field's value, such as Clear or Help.
  public func ignoringInvalidFields(_ isActive: Bool = true) -> some View {
    styled(Styling(.element, isActive ? [.attribute("formnovalidate")] : []))
  }
}
