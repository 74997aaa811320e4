/// What a client remembers of the visitor's doings, for its next rebuild.
struct VisitorHistory {
  /// The fields that the visitor has changed, each with what its markup gave it before.
  var edited = NodeMap<[String]>()
  var lastEdits = NodeMap<(number: Int, values: [String])>()
  /// The number of the last action on an element.
  var lastAction = 0
  /// For a field that was carried over: its values, and how many epochs left them unanswered.
  var suspects = NodeMap<(values: [String], strikes: Int)>()
}
