/// An event that an element listens for.
///
/// What should happen to the event locally is declared here, because a handler on the server
/// answers too late to decide it.
public struct Trigger: Hashable, Sendable {
  /// The name to pass to ``Reconciler/send(_:values:to:)``.
  public package(set) var name: String
  /// Whether the event's default action is cancelled.
  public package(set) var preventsDefault = false
  /// Whether the event is kept from the element's ancestors.
  public package(set) var stopsPropagation = false
  /// Whether the form that the event submitted is reset.
  public package(set) var resetsForm = false
  /// Whether the field goes back to its attributes once its edits have been handled.
  package var controlsField = false
  /// Whether the event is heard wherever on the page it happens.
  public package(set) var isOnWindow = false
  /// Whether the element shows that it is waiting from the moment of the event.
  package var showsWaiting = false
  /// Whether the handler runs even while a field shows text that is no value. Only the server knows.
  package var ignoresFields = false
  /// How often the event may be sent, if not every time.
  public package(set) var pace: Pace?

  package init(name: String) {
    self.name = name
  }
}

/// Thins out a run of events in the browser. The last of them is always sent.
@nonexhaustive
public enum Pace: Hashable, Sendable {
  /// Sends an event once no other has followed for this long.
  case debounce(Duration)
  /// Sends the first event at once, and then at most one in each such interval.
  case throttle(Duration)
}
