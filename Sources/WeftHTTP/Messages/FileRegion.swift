/// Part of an open file, which a connection sends piece by piece.
package struct FileRegion: Sendable {
  /// The offsets of the bytes to send.
  package var range: Range<Int>
  /// Reads exactly the given bytes, or returns `nil` if the file no longer has them. It blocks.
  package let read: @Sendable (Range<Int>) -> [UInt8]?

  package init(range: Range<Int>, read: @escaping @Sendable (Range<Int>) -> [UInt8]?) {
    self.range = range
    self.read = read
  }
}
