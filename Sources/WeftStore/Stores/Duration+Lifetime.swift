import WeftLive

extension Duration {
  /// Whole milliseconds, from none up to a thousand years, so that adding a date cannot overflow.
  package var asLifetimeInMilliseconds: Int {
    min(max(self, .zero), .seconds(31_536_000_000)).wholeMilliseconds
  }
}
