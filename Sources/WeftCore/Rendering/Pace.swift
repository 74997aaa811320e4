/// Thins out a run of events in the browser. The last of them is always sent.
@nonexhaustive
public enum Pace: Hashable, Sendable {
  /// Sends an event once no other has followed for this long.
  case debounce(Duration)
  /// Sends the first event at once, and then at most one in each such interval.
  case throttle(Duration)
}
