/// Returns why two outlines of a page may differ although the app has not changed.
func likelyCause(ofChangeFrom recorded: [String], to today: [String]) -> String {
  func words(_ lines: [String]) -> [Substring] {
    lines.flatMap { $0.split { !$0.isLetter && !$0.isNumber } }
  }
  func withoutNumbers(_ lines: [String]) -> [String] {
    lines.map { $0.split(whereSeparator: \.isNumber).joined(separator: "0") }
  }
  let cause =
    if words(recorded).sorted() == words(today).sorted() {
      "only the order differs, as that of a Set or a Dictionary does between processes. Sort "
        + "before rendering."
    } else if withoutNumbers(recorded) == withoutNumbers(today) {
      "only numbers differ, as they do with Date(), a random number or a shared value. Take the "
        + "time from the environment's clock, and the rest from a `Recorded` service."
    } else {
      "the page shows something from outside the log. Wrap the service in `Recorded`, or pass the "
        + "visit's `user:` and `headers:`."
    }
  return "If the app has not changed: \(cause)"
}
