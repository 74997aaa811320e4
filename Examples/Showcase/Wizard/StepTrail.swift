import Weft

/// How far the visitor has come.
struct StepTrail: View, Equatable {
  private static let names = ["Guest", "Cabin", "Review", "Done"]

  let step: BookingFlow.Step

  private var position: Int {
    switch step {
    case .guest: 0
    case .stay: 1
    case .review, .reserving: 2
    case .done: 3
    }
  }

  var body: some View {
    HStack(spacing: 8) {
      ForEach(Self.names.indices) { index in
        VStack(alignment: .leading, spacing: 8) {
          Capsule().fill(index <= position ? .accentColor : .fill).frame(height: 4)
          Text(Self.names[index])
            .font(.footnote.weight(.semibold))
            .foregroundStyle(index == position ? .accentColor : .secondary)
        }
        .flex(grow: 1, basis: 0)
        .attributes(.role("listitem"), .aria("current", index == position ? "step" : nil))
      }
    }
    .attributes(.role("list"))
    .accessibilityLabel("Steps")
  }
}
