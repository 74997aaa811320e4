import Weft

/// The server's half of `chart.js`: its props, and its messages in each direction.
struct BarChart: View {
  struct Props: Codable, Equatable {
    let labels: [String]
    let values: [Int]
    let picked: Int?
  }

  /// From the hook: the visitor chose a bar.
  struct Pick: Codable { let index: Int }

  /// To the hook: draw the eye to a bar.
  struct Pulse: Codable, Equatable { let index: Int }

  let labels: [String]
  let values: [Int]
  @Binding var picked: Int?
  let channel: HookSender<Pulse>

  var body: some View {
    let summary = zip(labels, values).map { "\($0) \($1)" }.joined(separator: ", ")

    canvas(
      .id("chart"), .attribute("tabindex", "0"), .attribute("role", "application"),
      .aria("label", "Bar chart: \(summary)")
    )
    .hook(
      "/chart.js", props: Props(labels: labels, values: values, picked: picked), channel: channel
    )
    .on(.hookMessage(Pick.self)) { pick in
      // A message is input like any other, so it may name a bar that is not there.
      if values.indices.contains(pick.index) { picked = pick.index }
    }
  }
}
