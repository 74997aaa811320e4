/// A stylesheet that comes with Weft.
package final class BuiltInStylesheet: Sendable {
  /// It has no hash, so that a change to the stylesheet is no change to anyone's patch logs.
  package let path: String
  package let text: String

  package init(path: String, text: String) {
    self.path = path
    self.text = text
  }

  /// Where the form of it is that styles islands, and leaves the rest of their host's page alone.
  package var islandPath: String { path.dropLast("css".count) + "island.css" }
}
