/// How much the inspector keeps in memory.
struct Limits {
  /// Tabs that open while this many are recorded go unwatched.
  var liveTabs = 50
  /// Closed tabs, and likewise opened files. The oldest goes first.
  var finishedLogs = 10
  /// The bytes of one log, after which it stops growing. It is under the limit on a request's body,
  /// so that whatever is saved can be opened.
  var logSize = 8_000_000
}
