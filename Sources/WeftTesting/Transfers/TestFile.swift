/// A file that a test uploads, or that a page has offered for download.
public struct TestFile: Equatable, Sendable {
  /// The name.
  public let name: String
  /// The contents.
  public let bytes: [UInt8]
  /// The media type.
  public let type: String

  /// Creates a file. Its type follows from its name unless one is given.
  public init(name: String, bytes: some Sequence<UInt8>, type: String? = nil) {
    self.name = name
    self.bytes = Array(bytes)
    self.type = String((type ?? MediaType.ofFile(named: name)).prefix { $0 != ";" })
  }

  /// Creates a file of UTF-8 text.
  public init(name: String, text: String, type: String? = nil) {
    self.init(name: name, bytes: text.utf8, type: type)
  }

  /// The contents, read as UTF-8.
  public var text: String { String(decoding: bytes, as: UTF8.self) }
}
