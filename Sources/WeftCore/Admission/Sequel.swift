/// The second event of one gesture: `submit` after a click, or `change` after `input`.
///
/// A browser fires it before any patch can come. So it is judged by the page as the first found it,
/// and a button that disables itself still submits its form.
final class Sequel {
  /// A client must not be able to save one up for after the page has changed its mind.
  static let lifetime = Duration.seconds(1)

  var start: ContinuousClock.Instant?
  let event: String
  let node: Int
  /// The nodes that the first event bubbles to meanwhile.
  let path: [Int]
  let admit: ([String]) -> [String]?

  init(_ event: String, on node: Int, path: [Int], admit: @escaping ([String]) -> [String]?) {
    self.event = event
    self.node = node
    self.path = path
    self.admit = admit
  }
}
