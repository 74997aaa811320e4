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
