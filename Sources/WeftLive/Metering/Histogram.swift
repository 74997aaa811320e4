/// How many durations fell under each of a few bounds.
package struct Histogram: Sendable {
  package static let bounds: [Duration] = [
    100, 250, 1_000, 2_500, 10_000, 25_000, 100_000, 250_000, 1_000_000,
  ].map { .microseconds($0) }

  /// One for each bound, and a last one for the rest. They are not cumulative.
  package private(set) var counts = [Int](repeating: 0, count: bounds.count + 1)
  package private(set) var sum = Duration.zero

  package init() {}

  package mutating func record(_ duration: Duration) {
    counts[Self.bounds.firstIndex { duration <= $0 } ?? Self.bounds.count] += 1
    sum += duration
  }

  package mutating func add(_ other: Histogram) {
    counts = zip(counts, other.counts).map(+)
    sum += other.sum
  }
}
