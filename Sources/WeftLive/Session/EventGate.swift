/// Decides whether an event from the client may run, and with which values.
///
/// A handler gets only what a browser could send for the page as it is rendered. Every reason to
/// refuse an event is here, in the order of ``Refusal``.
struct EventGate {
  enum Refusal {
    /// The value that the action guards has changed since the page that the visitor saw.
    case staleGuard
    /// The session runs as many handlers as it may.
    case tooManyHandlers
    /// The form's last submit is still running, or has sent the visitor to another page.
    case repeatedSubmit
    /// The element is disabled or inert.
    case disabled
    /// The field or the form could not have sent these values.
    case notOffered
  }

  enum Verdict {
    case run(values: [String])
    case refuse(Refusal)
  }

  /// What the session knows as an event comes up.
  struct Circumstances {
    let tree: Tree
    let channel: FrameChannel
    let meter: SessionMeter?
    /// Whether an async handler of the event's node is still running.
    let isNodeBusy: Bool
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
    let offeredValues: ([String]) -> [String]?

    init(
      _ name: String, on node: Int, after first: PlacedNode, at start: ContinuousClock.Instant?,
      offeredValues: @escaping ([String]) -> [String]?
    ) {
      self.name = name
      self.node = node
      bubblePath = first.lineage.dropFirst().map(\.id)
      self.start = start
      self.offeredValues = offeredValues
    }
  }

  private var followUp: FollowUpEvent?

  /// `element` is nil for an event of the page as a whole, and for a node that has gone.
  mutating func judge(
    _ event: ClientMessage.Event, on element: PlacedNode?, given now: Circumstances
  ) -> Verdict {
    if ActionGuard.covers(event.name), now.channel.hasUnseenGuard(on: event.node) {
      return .refuse(.staleGuard)
    }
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
    if let expected = takeFollowUp(matching: event, meter: now.meter) {
      values = expected.offeredValues(event.values)
    } else {
      guard now.tree.allows(event.name, on: element) else { return .refuse(.disabled) }
      values = offeredValues(of: event, on: element, meter: now.meter)
    }
    return values.map(Verdict.run) ?? .refuse(.notOffered)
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
      if let form = element.ancestor(named: "form"), element.isSubmitButton {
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
