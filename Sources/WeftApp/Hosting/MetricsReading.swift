/// What one loop has counted, or the sum of several.
package struct MetricsReading: Sendable {
  /// A number by its name in Prometheus, less `weft_`.
  package enum Series: String, CaseIterable, Sendable {
    case connectedSessions = "sessions_connected"
    case parkedSessions = "sessions_parked"
    case unclaimedSessions = "sessions_unclaimed"
    case socketTabs = #"tabs{transport="websocket"}"#
    case polledTabs = #"tabs{transport="http"}"#
    case connections
    case events = "events_total"
    case refusedEvents = "events_refused_total"
    case requests = "requests_total"
    case receivedBytes = "received_bytes_total"
    case sentBytes = "sent_bytes_total"
    case traps = "traps_total"
    case isSavingFailing = "saving_failing"
    case storeFailures = "store_failures_total"

    fileprivate var help: String {
      switch self {
      case .connectedSessions: "Tabs that are connected."
      case .socketTabs, .polledTabs: "Connected tabs, by their transport."
      case .parkedSessions: "Tabs that are kept in memory without a socket."
      case .unclaimedSessions: "Pages that were served and wait for their socket."
      case .connections: "Open connections."
      case .events: "Events that have run."
      case .refusedEvents: "Times that a tab has passed its limit on events or tasks."
      case .requests: "HTTP requests."
      case .receivedBytes: "Bytes read from connections."
      case .sentBytes: "Bytes written to connections."
      case .traps: "Traps that have ended a tab or a request."
      case .isSavingFailing: "1 while state is not being saved, and otherwise 0."
      case .storeFailures: "Calls of the session store that have failed or timed out."
      }
    }
  }

  var values: [Series: Int] = [:]
  var renders = Histogram()
  var lag = Histogram()

  mutating func add(_ other: MetricsReading) {
    values.merge(other.values, uniquingKeysWith: +)
    renders.add(other.renders)
    lag.add(other.lag)
  }

  var prometheusText: String {
    var names: Set<Substring> = []
    let numbers = Series.allCases.flatMap { series -> [String] in
      guard let value = values[series] else { return [] }
      let name = "weft_" + series.rawValue.prefix { $0 != "{" }
      let type = name.hasSuffix("_total") ? "counter" : "gauge"
      let heading = ["# HELP \(name) \(series.help)", "# TYPE \(name) \(type)"]
      return (names.insert(name[...]).inserted ? heading : []) + [
        "weft_\(series.rawValue) \(value)"
      ]
    }
    let lines =
      numbers + renders.lines(named: "weft_render_seconds", help: "Time to render a change.")
      + lag.lines(named: "weft_loop_lag_seconds", help: "Time that work waits for its loop.")
    return lines.map { $0 + "\n" }.joined()
  }
}

extension Histogram {
  fileprivate func lines(named name: String, help: String) -> [String] {
    var lines = ["# HELP \(name) \(help)", "# TYPE \(name) histogram"]
    var total = 0
    for (bound, count) in zip(Self.bounds.map { "\($0 / .seconds(1))" } + ["+Inf"], counts) {
      total += count
      lines.append("\(name)_bucket{le=\"\(bound)\"} \(total)")
    }
    return lines + ["\(name)_sum \(sum / .seconds(1))", "\(name)_count \(total)"]
  }
}
