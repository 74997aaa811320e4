/// Counts the keys that a list looks at and the rows that it builds.
final class Work {
  private var (keys, rows) = (0, 0)

  func key(_ number: Int) -> Int {
    keys += 1
    return number
  }

  func row(_ text: String) -> String {
    rows += 1
    return text
  }

  /// The keys and the rows since the last call.
  func take() -> [Int] {
    defer { (keys, rows) = (0, 0) }
    return [keys, rows]
  }
}
