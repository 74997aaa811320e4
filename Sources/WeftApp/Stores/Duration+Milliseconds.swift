extension Duration {
  /// Whole milliseconds, from none up to a thousand years, so that adding a date cannot overflow.
  package var asLifetimeInMilliseconds: Int {
    let (seconds, attoseconds) = min(max(self, .zero), .seconds(31_536_000_000)).components
    return Int(seconds * 1000 + attoseconds / 1_000_000_000_000_000)
  }
}
