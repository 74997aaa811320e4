import Weft

/// Shows a ``BookingFlow``, and starts a fresh one when it has finished.
struct Wizard: View {
  @State private var finishedCount = 0
  @ElementReference private var heading

  var body: some View {
    LogicView(BookingFlow()) { step, screen in
      VStack(alignment: .leading, spacing: 24) {
        StepTrail(step: step)
        // The focus moves here, so a screen reader names the step and Tab enters it.
        h2(.attribute("tabindex", "-1"), .style("outline", "none")) { step.title }
          .reference(heading)
          .font(.title2)
          .margin(0)
          .key(step)
        ScreenView(screen: screen)
      }
      .onChange(of: step) { heading.focus() }
    }
    .key(finishedCount)
    .onOutput { (_: BookingFlow.Output) in finishedCount += 1 }
    .onChange(of: finishedCount) { heading.focus() }
    .padding(24)
    .frame(maxWidth: .infinity)
    .background(.surface)
    .border(.separator)
    .cornerRadius(16)
  }
}

extension BookingFlow.Step {
  fileprivate var title: String {
    switch self {
    case .guest: "Who is coming?"
    case .stay: "Choose your cabin"
    case .review: "Check your booking"
    case .reserving: "One moment"
    case .done: "You are booked"
    }
  }
}
