import Weft

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// The server's time, pushed to the page every second.
struct LiveClock: View {
  @Environment(\.clock) var clock
  @State var lastTick: Date?

  var body: some View {
    // Tasks start when the page goes live, so the first paint reads the clock itself.
    let now = lastTick ?? clock.date

    section(.class("card clock")) {
      ClockFace(date: now)
      time(.id("time")) { now.formatted(.iso8601.time(includingFractionalSeconds: false)) }
      p { "Coordinated Universal Time (UTC)" }
    }
    .task {
      // Closing the page cancels the task: `sleep` throws, which ends the loop.
      while true {
        lastTick = clock.date
        let nextSecond = clock.now.sinceOrigin.components.seconds + 1
        try await clock.sleep(until: .init(sinceOrigin: .seconds(nextSecond)))
      }
    }
  }
}
