/// One step: its cause and cost, and when chosen all that it changed.
struct StepRow: View, Equatable {
  let step: Step
  let isChosen: Bool
  let choose: () -> Void

  /// A step never changes, and neither does what choosing it does.
  static func == (lhs: Self, rhs: Self) -> Bool {
    lhs.step.number == rhs.step.number && lhs.isChosen == rhs.isChosen
  }

  var body: some View {
    li(.class("step"), .class("chosen", if: isChosen)) {
      button(.aria("expanded", String(isChosen))) {
        span(.class("number")) { String(step.number) }
        span(.class("cause")) { step.causes.map(\.text).joined(separator: "; ") }
        span(.class("costs")) {
          span(.title("Since first render")) { Format.elapsed(step.milliseconds) }
          if let latency = step.latency {
            span(.class("latency"), .title("On the server")) { Format.latency(latency) }
          }
          if step.bytesUp > 0 { span(.title("Received")) { "↑ \(Format.bytes(step.bytesUp))" } }
          span(.title("Sent")) { "↓ \(Format.bytes(step.bytesDown))" }
        }
      }
      .on(.click, perform: choose)
      if isChosen { StepDetail(step: step) }
    }
  }
}
