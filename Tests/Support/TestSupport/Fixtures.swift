import Foundation
import WeftTesting

struct Tally: View {
  var step = 1
  @State var count = 0

  var body: some View {
    output(.id("count")) { "\(count)" }
    button { "Add" }.on(.click) { count += step }
  }
}

struct Mishap: Error {}

extension EnvironmentValues {
  private enum QuoteKey: EnvironmentKey {
    static let defaultValue: @Sendable () async throws -> String = { "default" }
  }

  /// A service.
  var quote: @Sendable () async throws -> String {
    get { self[QuoteKey.self] }
    set { self[QuoteKey.self] = newValue }
  }
}

struct QuoteView: View {
  @Environment(\.quote) var quote
  @State var text = "none"

  var body: some View {
    p { text }
    button { "Fetch" }.on(.click) { text = try await quote() }
  }
}

/// A folder that lasts as long as this object.
final class ScratchFolder {
  private let url = URL.temporaryDirectory.appending(path: "weft-\(UUID())")

  deinit {
    try? FileManager.default.removeItem(at: url)
  }

  func file(_ name: String) -> URL { url.appending(path: name) }

  /// Writes a log, and returns its path.
  func save(_ bytes: some Sequence<UInt8>) throws -> String {
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    try Data(bytes).write(to: file("visit.jsonl"))
    return file("visit.jsonl").path
  }
}
