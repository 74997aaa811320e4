/// What went wrong with a build or with the app, as tabs show it.
struct Problem: Error, Encodable, Sendable {
  let title: String
  let output: String

  init(_ title: String, output lines: some Sequence<String>) {
    self.title = title
    output = lines.joined(separator: "\n")
  }
}
