/// The steps around the chosen one, newest first.
struct EventPanel: View {
  private static let windowSize = 50
  /// How many later steps stay in sight above the chosen one.
  private static let lead = 5

  let library: Library
  let tab: Listing
  let chosenStep: Int
  let choose: (Int) -> Void

  var body: some View {
    // The window moves in strides, so that a click on a row seldom shifts the rows.
    let stride = Self.windowSize / 2
    let end = min(((chosenStep + Self.lead) / stride + 1) * stride, tab.stepCount)
    let start = max(end - Self.windowSize, 0)

    section(.class("panel events"), .aria("label", "Events")) {
      header {
        h3 { "Events" }
        small { "newest first" }
      }
      div(.class("scroll")) {
        if end < tab.stepCount { jump(to: end, Format.count(tab.stepCount - end, "later step")) }
        ol {
          ForEach(Array(library.steps(start..<end, of: tab.id).reversed()), id: \.number) { step in
            StepRow(step: step, isChosen: step.number == chosenStep) { choose(step.number) }
          }
        }
        if start > 0 { jump(to: start - 1, Format.count(start, "earlier step")) }
      }
    }
  }

  private func jump(to step: Int, _ text: String) -> some View {
    button(.class("more")) { text }.on(.click) { choose(step) }
  }
}
