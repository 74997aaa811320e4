import Foundation

/// What went wrong with a build or with the app, as tabs show it.
struct Problem: Error, Encodable, Sendable {
  let id = UUID()
  let title: String
  let output: String
  /// Whether the app has got over it, so that it is no news to a page that loads later.
  let isPast: Bool

  init(_ title: String, output lines: some Sequence<String>, isPast: Bool = false) {
    self.title = title
    self.isPast = isPast
    output = lines.joined(separator: "\n")
  }
}
