import Weft

/// Asks who is coming.
struct GuestStep: Logic, Equatable {
  struct Rendering {
    let guest: Binding<Guest>
    let name: Binding<String>
    let email: Binding<String>
    let next: () -> Void
  }

  typealias Output = Guest

  @State private var guest = Guest()

  func render(in context: Context) -> Rendering {
    Rendering(
      guest: $guest, name: $guest.name.validated(.required, .length(1...60)),
      email: $guest.email.validated(.required, .email, .length(1...100)),
      next: { context.send(guest) })
  }
}

/// Asks for a cabin and the nights, and prices them.
struct StayStep: Logic, Equatable {
  struct Rendering {
    let stay: Binding<Stay>
    let price: Int
    let back: () -> Void
    let next: () -> Void
  }

  enum Output: Equatable {
    case back
    case chose(Stay)
  }

  @State private var stay = Stay()

  func render(in context: Context) -> Rendering {
    Rendering(
      stay: $stay, price: stay.price, back: { context.send(.back) },
      next: { context.send(.chose(stay)) })
  }
}

/// Sums the booking up.
struct ReviewStep: Logic, Equatable {
  struct Rendering {
    let booking: Booking
    let back: () -> Void
    let confirm: () -> Void
  }

  enum Output { case back, confirmed }

  let booking: Booking

  func render(in context: Context) -> Rendering {
    Rendering(
      booking: booking, back: { context.send(.back) }, confirm: { context.send(.confirmed) })
  }
}

/// Pretends to talk to a slow booking system.
struct ReserveStep: Logic, Equatable {
  struct Rendering {
    let activity: String
    let progress: Double
    let cancel: () -> Void
  }

  enum Output { case cancelled, reserved }

  private static let activities = ["Checking the calendar", "Finding the key", "Stacking firewood"]

  @State private var current = 0
  @Environment(\.clock) private var clock

  func render(in context: Context) -> Rendering {
    context.task {
      for index in Self.activities.indices {
        current = index
        try await clock.sleep(for: .milliseconds(800))
      }
      context.send(.reserved)
    }
    return Rendering(
      activity: Self.activities[current],
      progress: Double(current + 1) / Double(Self.activities.count + 1),
      cancel: { context.send(.cancelled) })
  }
}
