import Weft

/// Leads through the steps. It knows their order, and nothing of how they look.
struct BookingFlow: Logic, Equatable {
  enum Step: Codable { case guest, stay, review, reserving, done }

  enum Screen {
    case guest(GuestStep.Rendering)
    case stay(StayStep.Rendering)
    case review(ReviewStep.Rendering)
    case reserving(ReserveStep.Rendering)
    case done(Booking, finish: () -> Void)
  }

  enum Output { case finished }

  @State private var step = Step.guest
  @State private var booking = Booking()

  func render(in context: Context) -> (step: Step, screen: Screen) {
    // These two are rendered at every step, so they keep what was entered.
    let guest = context.render(GuestStep()) { guest in
      booking.guest = guest
      step = .stay
    }
    let stay = context.render(StayStep()) { output in
      switch output {
      case .back: step = .guest
      case .chose(let stay):
        booking.stay = stay
        step = .review
      }
    }

    switch step {
    case .guest:
      return (step, .guest(guest))
    case .stay:
      return (step, .stay(stay))
    case .review:
      let review = context.render(ReviewStep(booking: booking)) {
        step = $0 == .confirmed ? .reserving : .stay
      }
      return (step, .review(review))
    case .reserving:
      // Leaving this step unmounts it, which cancels its task.
      let progress = context.render(ReserveStep()) { step = $0 == .reserved ? .done : .review }
      return (step, .reserving(progress))
    case .done:
      return (step, .done(booking) { context.send(.finished) })
    }
  }
}
