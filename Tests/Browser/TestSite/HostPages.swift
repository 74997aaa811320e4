import Weft
import WeftLibC

/// Routes that strain a host, for test_hosts.py.
struct HostPages: Routes {
  private static let blockedCount = Locked(0)

  var routes: some Routes {
    Route(.post, "/host/session") { request in
      try request.session.set("note", to: String(repeating: "n", count: 2_600))
      throw Redirect(to: "/rows", flash: String(repeating: "é", count: 300))
    }
    Route(.get, "/host/name") { .text($0.headers["Host"] ?? "") }
    Route(.post, "/host/block") { _ in
      for _ in 0..<300 {
        Task.detached {
          await offload {
            Self.blockedCount.withLock { $0 += 1 }
            sleep(600)
          }
        }
      }
      return .text("blocking")
    }
    Route(.get, "/host/blocked") { _ in .text("\(Self.blockedCount.withLock { $0 })") }
  }
}
