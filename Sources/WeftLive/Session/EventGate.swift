/// Decides whether an event from the client may run, and with which values.
///
/// A handler gets only what a browser could send for the page as it is rendered. Every reason to
/// refuse an event is here, in the order of ``Refusal``.
struct EventGate {
  enum Refusal {
    /// The page's guards no longer let the visitor in.
    case notAllowed
    /// An async rule of the form has thrown.
    case unverified
    /// The browser has gone on with a click that was refused, by submitting a form or closing a dialog.
    case followsRefusal
    /// The value that the action guards has changed since the page that the visitor saw.
    case staleGuard
    /// The field or the form edits something else than in the page that the visitor saw.
    case otherBinding
    /// The action waited for a connection, and others have changed its element meanwhile.
    case changedWhileAway
    /// The session runs as many handlers as it may.
    case tooManyHandlers
    /// The form's last submit is still running, or has sent the visitor to another page.
    case repeatedSubmit
    /// The element is disabled or inert.
    case disabled
    /// The field or the form could not have sent these values.
    case notOffered
    /// A field that the action may use shows text that is no value, or breaks a rule of its form.
    case invalidField(PageFields.Obstacle)
  }

  enum Verdict {
    case run(values: [String])
    case refuse(Refusal)
    /// The page's guards, or a form's async rules, have to run first. The event and all after it wait.
    case wait
  }

  /// What the session knows as an event comes up.
  struct Circumstances {
    let tree: Tree
    let channel: FrameChannel
    let meter: SessionMeter?
    /// Whether an async handler of the event's node is still running.
    let isNodeBusy: Bool
    let access: (any AccessCheck)?
    /// Has an event that waits judged again.
    unowned let session: Session
  }

  /// The second event of one gesture: `submit` after a click, or `change` after `input`.
  ///
  /// A browser fires it before any patch can come. So it is judged by the page as the first event
  /// found it, and a button that disables itself still submits its form.
  private final class FollowUpEvent {
    /// A client must not be able to keep one for later, when the page has changed.
    static let lifetime = Duration.seconds(1)

    let name: String
    let node: Int
    /// The nodes that the first event bubbles to meanwhile.
    let bubblePath: [Int]
    let start: ContinuousClock.Instant?
    /// This is nil if the first event was refused.
    let offeredValues: (([String]) -> [String]?)?

    init(
      _ name: String, on node: Int, after first: PlacedNode, at start: ContinuousClock.Instant?,
      offeredValues: (([String]) -> [String]?)?
    ) {
      self.name = name
      self.node = node
      bubblePath = first.lineage.dropFirst().map(\.id)
      self.start = start
      self.offeredValues = offeredValues
    }
  }

  /// What others have changed while the client was away.
  private final class Absence {
    var changedNodes: Set<Int> = []
    /// The frame with which the client has caught up.
    var lastFrame = 0
  }

  private var followUp: FollowUpEvent?
  private var absence: Absence?

  /// Notes that the client is back, and has missed changes to these nodes up to `frame`.
  /// `resends` says whether it has events from before that the session has yet to get.
  mutating func noteReturn(missing nodes: [Int], through frame: Int, resends: Bool) {
    if !resends { absence = nil }
    guard !nodes.isEmpty || absence != nil else { return }
    absence = absence ?? Absence()
    absence?.changedNodes.formUnion(nodes)
    absence?.lastFrame = frame
  }

  /// `element` is nil for an event of the page as a whole, and for a node that has gone.
  mutating func judge(
    _ event: ClientMessage.Event, on element: PlacedNode?, given now: Circumstances
  ) -> Verdict {
    switch now.access?.standing(of: event) {
    case .unknown: return .wait
    case .refused: return .refuse(.notAllowed)
    case .granted, nil: break
    }
    if let fields = now.channel.bridge.existingService(PageFields.self) {
      if let element, element.triggers.contains(where: { $0.name == event.name }),
        fields.startsVerifying(
          for: event.name, on: element, then: { [weak session = now.session] in session?.endWait() }
        )
      {
        return .wait
      }
      if fields.takeFailedVerification() { return .refuse(.unverified) }
    }
    let expected = takeFollowUp(matching: event, meter: now.meter)
    if let expected, expected.offeredValues == nil { return .refuse(.followsRefusal) }
    let verdict =
      unseenChange(to: element, by: event, given: now).map(Verdict.refuse)
      ?? judgeOnPresentPage(event, on: element, expected: expected, given: now)
    if case .refuse = verdict, event.name == "click", let element {
      refuseFollowUp(of: element, now)
    }
    return verdict
  }

  /// Returns how the element is no longer what the visitor acted on, if that counts.
  private mutating func unseenChange(
    to element: PlacedNode?, by event: ClientMessage.Event, given now: Circumstances
  ) -> Refusal? {
    if let absence, event.acknowledgedFrame >= absence.lastFrame { self.absence = nil }
    let channel = now.channel
    guard event.node != 0, absence != nil || channel.hasUnseenChanges else { return nil }
    let isCommand = Trigger.isCommand(event.name)
    guard let element else { return isCommand && absence != nil ? .changedWhileAway : nil }
    let members = event.name == "submit" && element.name == "form" ? element.formMembers : nil
    let buttons = members?.filter(\.isSubmitButton) ?? []
    if isCommand, ([element] + buttons).contains(where: { channel.hasUnseenGuard(on: $0.id) }) {
      return .staleGuard
    }
    // The boxes of a group listen each for itself.
    let bound = element.isField ? element.lineage.filter { $0.name != "form" } : [element]
    if bound.contains(where: { channel.hasUnseenBinding(on: $0.id) }) { return .otherBinding }
    guard isCommand, let changed = absence?.changedNodes else { return nil }
    // A form that has been emptied cannot be sent again, so only what its buttons say counts.
    let isEmptied = element.triggers.contains(where: \.resetsForm)
    let parts =
      isEmptied
      ? buttons.flatMap { [$0] + $0.descendants } : [element] + (members ?? element.descendants)
    return parts.contains { changed.contains($0.id) } ? .changedWhileAway : nil
  }

  private mutating func judgeOnPresentPage(
    _ event: ClientMessage.Event, on element: PlacedNode?, expected: FollowUpEvent?,
    given now: Circumstances
  ) -> Verdict {
    if let meter = now.meter, now.tree.runningHandlers.count >= meter.tasksPerSession {
      return .refuse(.tooManyHandlers)
    }
    // The client holds back a second submit too, but must not be the only one that does. A form
    // that resets as it is submitted makes each submit an entry of its own.
    if event.name == "submit", now.isNodeBusy || now.channel.bridge.isSendingAway,
      element?.triggers.contains(where: \.resetsForm) != true
    {
      return .refuse(.repeatedSubmit)
    }
    guard let element, element.triggers.contains(where: { $0.name == event.name }) else {
      return .run(values: event.values)
    }

    let values: [String]?
    if let offeredValues = expected?.offeredValues {
      values = offeredValues(event.values)
    } else {
      guard now.tree.allows(event.name, on: element) else { return .refuse(.disabled) }
      values = offeredValues(of: event, on: element, meter: now.meter)
    }
    guard let values else { return .refuse(.notOffered) }
    let fields = now.channel.bridge.existingService(PageFields.self)
    let obstacle = fields?.obstacle(to: event.name, on: element)
    return obstacle.map { .refuse(.invalidField($0)) } ?? .run(values: values)
  }

  /// Expects what a browser does after a click on a submit button, so as to refuse that too.
  private mutating func refuseFollowUp(of button: PlacedNode, _ now: Circumstances) {
    guard button.isSubmitButton, let form = button.form else { return }
    let submits = form.triggers.contains { $0.name == "submit" }
    // The click has got as far as the fields, and the submit is judged by those too.
    if submits, followUp?.node == form.id { return }
    guard let next = submits ? form : form.ancestor(named: "dialog") else { return }
    followUp = FollowUpEvent(
      submits ? "submit" : "weft-dismiss", on: next.id, after: button, at: now.meter?.now(),
      offeredValues: nil)
  }

  /// Returns the expected follow-up if this event is it. Any other action ends the gesture.
  private mutating func takeFollowUp(matching event: ClientMessage.Event, meter: SessionMeter?)
    -> FollowUpEvent?
  {
    guard let expected = followUp.take() else { return nil }
    if let start = expected.start, let meter, meter.now() - start > FollowUpEvent.lifetime {
      return nil
    }
    if expected.name == event.name, expected.node == event.node { return expected }
    let isBubbling =
      (event.name == "click" || event.name == "input") && expected.bubblePath.contains(event.node)
    if isBubbling || !Trigger.isAction(event.name) { followUp = expected }
    return nil
  }

  /// Returns those of the event's values that the element offers, and expects the follow-up event
  /// if there will be one.
  private mutating func offeredValues(
    of event: ClientMessage.Event, on element: PlacedNode, meter: SessionMeter?
  ) -> [String]? {
    let values = event.values
    switch event.name {
    case "click":
      if element.isSubmitButton, let form = element.form {
        followUp = FollowUpEvent(
          "submit", on: form.id, after: element, at: meter?.now(),
          offeredValues: FormOffer(form).offeredValues)
      }
      return values
    case "input", "change":
      guard let offered = element.offeredValues(ofEdit: values) else { return nil }
      if event.name == "input", element.isTickable || element.name == "select" {
        followUp = FollowUpEvent("change", on: element.id, after: element, at: meter?.now()) {
          $0 == values ? offered : nil
        }
      }
      return offered
    case "submit":
      // A submit that bubbled may be that of any form inside.
      let forms =
        element.name == "form" ? [element] : element.descendants.filter { $0.name == "form" }
      guard !forms.isEmpty else { return values }
      return forms.compactMap { FormOffer($0).offeredValues(among: values) }
        .max { $0.count < $1.count }
    default:
      return values
    }
  }
}

/// Says whether the visitor may still use a page.
package protocol AccessCheck: AnyObject {
  /// After `.unknown`, it calls ``Session/endWait()`` once there is an answer.
  func standing(of event: ClientMessage.Event) -> Standing
}

package enum Standing {
  case granted, refused, unknown
}
