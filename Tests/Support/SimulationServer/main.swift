// Runs the simulation against the real client, for Tests/Browser/test_simulation.py.
//
// A page opens one socket here. It gets each step as a message and answers with its report, and
// the last message lists the checks that failed. The client's script comes from here too.

import Foundation
import Simulation
import WeftApp
import WeftCore
import WeftHTTP
import WeftServer

private final class BrowserClient: SimulatedClient {
  private let send: @Sendable ([UInt8]) -> Void
  private var reports: AsyncStream<[UInt8]>.Iterator

  init(reports: AsyncStream<[UInt8]>, send: @escaping @Sendable ([UInt8]) -> Void) {
    self.reports = reports.makeAsyncIterator()
    self.send = send
  }

  func perform(_ step: ClientStep) async throws -> ClientReport {
    send(Array(try JSONEncoder().encode(step)))
    guard let report = await reports.next() else { throw CancellationError() }
    return try JSONDecoder().decode(ClientReport.self, from: Data(report))
  }
}

private final class ReportHandler: WebSocketHandler {
  let reports: AsyncStream<[UInt8]>.Continuation

  init(reports: AsyncStream<[UInt8]>.Continuation) {
    self.reports = reports
  }

  func received(text: [UInt8]) { reports.yield(text) }
  func received(binary: [UInt8]) -> Bool { false }
  func closed() { reports.finish() }
}

private struct Director: ServerDelegate {
  func respond(to request: Request, on loop: EventLoop) async -> Response {
    (try? await serveClientScript(for: request))
      ?? .html(unsafe: #"<link rel="icon" href="data:,">"#)
  }

  func isWebSocketRoute(_ request: Request) -> Bool { request.path == "/steps" }

  func refusal(ofUpgrade request: Request) -> Response? { nil }

  func opened(_ socket: WebSocketConnection, request: Request) {
    let (reports, sink) = AsyncStream<[UInt8]>.makeStream()
    socket.handler = ReportHandler(reports: sink)
    let send: @Sendable ([UInt8]) -> Void = { [loop = socket.loop] text in
      loop.schedule { socket.send(text: text) }
    }
    Task {
      let client = BrowserClient(reports: reports, send: send)
      var failures: [String] = []
      do {
        let runs: Int = try request.query("runs", as: Int.self) ?? 0
        for kind in Restarts.allCases {
          failures += try await simulate(kind, runs: runs, client: client)
        }
      } catch {
        failures.append("\(error)")
      }
      send(Array(try JSONEncoder().encode(failures)))
    }
  }
}

let server = try HTTPServer(host: "127.0.0.1", port: 0, loops: 1, limits: ServerLimits { _ in })
let termination = Signals.termination()
server.start(delegate: Director())
Terminal.writeLine("The simulation is at http://127.0.0.1:\(server.port)", to: 1)
for await _ in termination { break }
await server.stop()
