/// How large a request may be. Sizes are in bytes.
package struct RequestLimits: Sendable {
  /// The request line; past it comes a 414.
  package var requestLineSize = 16 << 10
  /// All the header fields together, and likewise all the trailer fields; past it comes a 431.
  package var headerSize = 64 << 10
  /// The number of header fields, and likewise of trailer fields; past it comes a 431.
  package var headerCount = 128
  /// The body; past it comes a 413.
  package var bodySize = 8 << 20

  package init() {}
}
