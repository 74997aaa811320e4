import Weft

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A dial that shows a date's time in UTC.
struct ClockFace: View {
  let date: Date

  var body: some View {
    let seconds = Int(date.timeIntervalSince1970)

    svg(.class("face"), .attribute("viewBox", "-50 -50 100 100"), .aria("hidden", "true")) {
      SVG.circle(.class("dial"), .attribute("r", "49"))
      ForEach(0..<12) { hour in stroke("mark", path: "M0 -44v3", degrees: hour * 30) }
      stroke("hour", path: "M0 0v-24", degrees: seconds / 120 % 360)
      stroke("minute", path: "M0 0v-35", degrees: seconds / 10 % 360)
      stroke("second", path: "M0 8v-46", degrees: seconds % 60 * 6)
      SVG.circle(.class("pin"), .attribute("r", "2.5"))
    }
  }

  private func stroke(_ name: String, path: String, degrees: Int) -> some View {
    SVG.path(.class(name), .attribute("d", path), .attribute("transform", "rotate(\(degrees))"))
  }
}
