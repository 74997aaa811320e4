/// The items of a ``Feed``: a value that grows at its end, without copying what it has.
///
/// An item keeps its index when older ones are dropped, so the first index is not always 0.
public struct FeedItems<Element>: RandomAccessCollection {
  /// Copies share one storage. Each sees only its own range, so the longest may add to it in place.
  private final class Storage {
    let start: Int
    var elements: [Element]
    var isSuperseded = false

    init(start: Int, elements: [Element]) {
      self.start = start
      self.elements = elements
    }
  }

  final class Series {}

  /// The most items that are kept, if there is a limit.
  public let limit: Int?
  /// The index of the oldest item.
  public private(set) var startIndex = 0
  /// The index that the next item gets.
  public private(set) var endIndex = 0
  /// Two values have the same series if they agree on the item at each index.
  private(set) var series = Series()
  private var storage = Storage(start: 0, elements: [])

  /// Starts with no items. With a `limit`, the oldest make way for newer ones.
  public init(limit: Int? = nil) {
    self.limit = limit.map { Swift.max($0, 0) }
  }

  /// Starts with these items.
  public init(_ elements: some Sequence<Element>, limit: Int? = nil) {
    self.init(limit: limit)
    append(contentsOf: elements)
  }

  /// The item at an index.
  public subscript(index: Int) -> Element {
    precondition(index >= startIndex && index < endIndex, "Index out of range")
    return storage.elements[index - storage.start]
  }

  /// Adds an item at the end, in constant time on average.
  public mutating func append(_ element: Element) {
    let hasDiverged = storage.isSuperseded || storage.start + storage.elements.count != endIndex
    if hasDiverged { series = Series() }
    if hasDiverged || startIndex - storage.start > count {
      // No other copy may continue the series from here, as it could with other items.
      if !hasDiverged { storage.isSuperseded = true }
      storage = Storage(start: startIndex, elements: Array(self))
    }
    storage.elements.append(element)
    endIndex += 1
    if let limit, count > limit { startIndex += 1 }
  }

  /// Adds items at the end.
  public mutating func append(contentsOf elements: some Sequence<Element>) {
    for element in elements { append(element) }
  }

  /// Drops every item.
  public mutating func removeAll() {
    self = FeedItems(limit: limit)
  }
}

extension FeedItems: Codable where Element: Codable {
  private enum CodingKeys: CodingKey { case limit, startIndex, items }

  /// Reads items that keep their indices.
  public init(from decoder: any Decoder) throws {
    let saved = try decoder.container(keyedBy: CodingKeys.self)
    let items = try saved.decode([Element].self, forKey: .items)
    self.init(limit: try saved.decodeIfPresent(Int.self, forKey: .limit))
    startIndex = Swift.min(try saved.decode(Int.self, forKey: .startIndex), .max / 2)
    endIndex = startIndex + items.count
    storage = Storage(start: startIndex, elements: items)
  }

  /// Writes the limit, the first index and the items.
  public func encode(to encoder: any Encoder) throws {
    var saved = encoder.container(keyedBy: CodingKeys.self)
    try saved.encode(limit, forKey: .limit)
    try saved.encode(startIndex, forKey: .startIndex)
    try saved.encode(Array(self), forKey: .items)
  }
}
