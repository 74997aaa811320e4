import WeftFoundation

/// The debugger behind `--inspect`. It records each tab in memory, for its page to show.
package struct Inspector: ViewDebugger {
  static let path = "/_weft/inspect"

  let library: Library
  package let viewLimit = 200

  /// The name of the app's type, for the tests that it writes.
  let appType: String

  package init(appType: String = "MyApp") {
    self.init(limits: Limits(), appType: appType)
  }

  init(limits: Limits, appType: String = "MyApp") {
    self.appType = appType
    library = Library(limits: limits)
  }

  package func watch(_ tab: WatchedTab) async {
    guard library.add(Recording(id: tab.id, source: .live(tab), header: tab.header)) else { return }
    var writer = StepWriter()
    var isFull = false
    for await activity in tab.activity {
      let size = isFull ? 0 : activity.entry.bytes.count
      isFull = !library.reserve(size, in: tab.id)
      guard !isFull else { continue }
      let step = writer.step(after: activity.entry, cost: Step.Cost(activity))
      library.update(tab.id) { $0.append(activity.entry, step: step, views: activity.views) }
    }
    library.update(tab.id) { $0.source = .closed }
  }

  /// Adds a saved log, and returns its id.
  func open(_ bytes: [UInt8], name: String) throws(PatchLogError) -> String {
    let log = try PatchLog(parsing: bytes, name: name)
    let id = SecureRandom.token()
    var header = PatchLog(url: log.url, start: log.start, version: log.version)
    header.setting = log.setting
    var recording = Recording(
      id: id, source: .file(name: name, isTruncated: log.isTruncated), header: header)
    var writer = StepWriter()
    for entry in log.entries {
      recording.append(entry, step: writer.step(after: entry, cost: Step.Cost(entry)))
    }
    recording.unansweredCause = writer.unansweredCause
    library.add(recording)
    return id
  }

  /// Lists a recorded failure. One that is damaged is left out; opening its file says why.
  package func addFailure(_ bytes: [UInt8], name: String) {
    _ = try? open(bytes, name: name)
  }

  /// Lists the newest of the failures that earlier runs have recorded. `paths` has the newest first.
  package func addFailures(inFiles paths: [String]) {
    for path in paths.prefix(Limits().finishedLogs).reversed() {
      guard let data = FileManager.default.contents(atPath: path) else { continue }
      addFailure(Array(data), name: String(path.split(separator: "/").last ?? ""))
    }
  }

  /// The line that tells where to find the inspector of a server that listens on `host`.
  package static func announcement(host: String, port: Int, prefix: String = "") -> String {
    let bare = host.filter { $0 != "[" && $0 != "]" }
    let local = ["0.0.0.0": "127.0.0.1", "::": "::1"][bare] ?? bare
    guard Loopback.contains(local) else {
      return "The inspector answers only on loopback, which --host \(host) does not listen on."
    }
    return "The inspector is at http://\(String(host: local, port: port))\(prefix)\(path)"
  }
}
