import Foundation
import Synchronization
import Weft

/// Pages and routes with bugs, and a neighbour that has none.
struct FaultPages: Routes {
  var routes: some Routes {
    Page("/faults") { Faults() }
    Page("/faults/neighbour") { Neighbour() }
    // Clicks carry over to a new process only if the page reads the same there.
    Page("/faults/steady") { Neighbour(showsUnsaved: false) }
    Page("/faults/task") { p { "Doomed" }.task { Fault.index.commit() } }
    Page("/faults/loader") { _ in p { "\(Fault.index.commit())" } }
    Page("/faults/body") { Faults(isBroken: true) }
    Guard { _ in
      Fault.index.commit()
    } routes: {
      Page("/faults/guard") { "Unreachable" }
    }
    Route(.get, "/faults/route/:fault") { request in
      .text("\(Fault(rawValue: try request.parameter("fault"))?.commit() ?? 0)")
    }
    Route(.get, "/faults/in-task/:fault") { request in
      let fault = Fault(rawValue: try request.parameter("fault"))
      return .text("\(await Task { fault?.commit() ?? 0 }.value)")
    }
    Route(.get, "/faults/process") { _ in .text("\(Process.name) \(stock.value)") }
    Route(.post, "/faults/size") { .text("\($0.body.count)") }
    Route(.get, "/faults/wait") { request in
      defer { request.environment.log.info("The wait has ended.") }
      try await Task.sleep(for: .seconds(600))
      return .text("late")
    }
    Route(.get, "/faults/stream/:count") { request in
      let count = try request.parameter("count", as: Int.self)
      let fault = try request.query("fault").flatMap(Fault.init)
      let log = request.environment.log
      return Response { body in
        defer { log.info("The stream has ended.") }
        for _ in 0..<count {
          try await body.write(repeatElement(UInt8(ascii: "x"), count: 1 << 16))
        }
        fault?.commit()
      }
    }
  }
}

private enum Process {
  static let name = UUID().uuidString
}

private let stock = Shared([0, 0])
private let sharedLock = NSLock()
private let sharedMutex = Mutex(0)
private let vault = Vault()

private actor Vault {
  func open(with fault: Fault?) { fault?.commit() }
}

private enum Fault: String, CaseIterable {
  case index, nothing, overflow, fatal, forcedTry, recursion, shared, block, spin, lock, mutex

  private struct Refusal: Error {}

  /// This is 1, which the compiler cannot know.
  private static var one: Int { min(CommandLine.arguments.count, 1) }

  @discardableResult @inline(never)
  func commit() -> Int {
    switch self {
    case .index: return [0][Self.one]  // The line of the trap.
    // swift-format-ignore
    case .nothing: return Int("x\(Self.one)")!
    case .overflow: return .max + Self.one
    case .fatal: fatalError("The test asked for it.")
    // swift-format-ignore
    case .forcedTry: return try! Result<Int, Refusal>.failure(Refusal()).get()
    case .recursion: return Self.descend(0).count
    case .shared:
      stock.update {
        $0[0] += 1
        $0[1] += Self.index.commit()
      }
    case .block: Thread.sleep(forTimeInterval: 2)
    case .spin: while Self.one == 1 {}
    case .lock: return sharedLock.withLock { Self.index.commit() }
    case .mutex: return sharedMutex.withLock { _ in Self.index.commit() }
    }
    return 0
  }

  private static func descend(_ depth: Int) -> [String] {
    one == 1 ? ["a level of \(depth)"] + descend(depth + 1) : []
  }
}

private struct Faults: View {
  @State(saved: false) var isBroken = false
  @State var count = 0
  @Environment(\.checkpoint) var checkpoint
  @State(saved: false) var stored = 0

  var body: some View {
    p(.id("count")) { "\(count + (isBroken ? Fault.index.commit() : 0))" }
    button(.id("add")) { "\(stored)" }.on(.click) {
      count += 1
      try await checkpoint()
      stored = count
    }
    ForEach(Fault.allCases, id: \.self) { fault in
      button(.id(fault.rawValue)) { fault.rawValue }.on(.click) {
        count += 100
        fault.commit()
      }
    }
    button(.id("body")) { "body" }.on(.click) { isBroken = true }
    button(.id("async")) { "async" }.on(.click) {
      await Task.yield()
      count += Fault.index.commit()
    }
    button(.id("offload")) { "offload" }.on(.click) {
      count += await offload { Fault.index.commit() }
    }
    button(.id("task")) { "task" }.on(.click) { _ = Task { Fault.index.commit() } }
    button(.id("deepTask")) { "deep" }.on(.click) { _ = Task { Fault.recursion.commit() } }
    button(.id("detached")) { "detached" }.on(.click) { _ = Task.detached { Fault.index.commit() } }
    button(.id("actor")) { "actor" }.on(.click) { await vault.open(with: .index) }
  }
}

private struct Neighbour: View {
  var showsUnsaved = true
  @State var count = 0
  @State(saved: false) var unsaved = 0
  @State(saved: false) var ballast: [UInt8] = []

  var body: some View {
    button(.id("add")) { "\(count) \(showsUnsaved ? unsaved : count)" }
      .on(.click) {
        count += 1
        unsaved += 1
      }
    button(.id("grow")) { "Grow" }.on(.click) { ballast = Array(repeating: 1, count: 64 << 20) }
    button(.id("use")) { "Use all that is shared" }.on(.click) {
      await vault.open(with: nil)
      count += sharedLock.withLock { sharedMutex.withLock { _ in 1000 } }
    }
  }
}
