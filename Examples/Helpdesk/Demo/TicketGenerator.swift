import Foundation

/// Makes up tickets. They are the same in every run, so a recorded visit can be replayed.
struct TicketGenerator {
  private static let things = [
    "Invoice", "Password reset", "Calendar sync", "Mobile app", "Refund", "Report export",
    "Delivery tracking", "Two-step sign-in", "Newsletter", "Gift card", "Checkout", "Photo upload",
  ]
  private static let troubles = [
    "shows the wrong total", "times out", "is missing", "fails with an error", "is very slow",
    "stopped working", "uses the wrong language", "shows a blank page", "ignores my settings",
  ]
  private static let occasions = [
    "since the update", "on a tablet", "for new members", "every Monday", "after signing in",
    "when abroad", "in dark mode", "for large orders",
  ]
  private static let remarks = [
    "It worked last week.", "Restarting made no difference.", "A colleague sees the same.",
    "We need this for an audit.", "Another browser does not help.", "It happens about once a day.",
  ]
  private static let statuses: [Status] =
    [.new, .open, .open, .waiting] + Array(repeating: .solved, count: 5)
  private static let priorities: [Priority] = [
    .low, .low, .normal, .normal, .normal, .high, .urgent,
  ]
  /// 1 January 2024.
  private static let start = Date(timeIntervalSince1970: 1_704_067_200)

  private var state: UInt64 = 1

  mutating func ticket(_ id: Ticket.ID) -> Ticket {
    let subject = "\(pick(Self.things)) \(pick(Self.troubles)) \(pick(Self.occasions))"
    let status = pick(Self.statuses)
    let opened = Self.start + Double(id * 1200 + number(below: 1200))
    return Ticket(
      id: id, subject: subject, customer: "customer\(number(below: 9000) + 1000)@example.com",
      details: "\(subject). \(pick(Self.remarks))", status: status, priority: pick(Self.priorities),
      assignee: status == .new ? nil : pick(Demo.agents), opened: opened,
      updated: status == .new ? opened : opened + Double(number(below: 40_000)), revision: 0)
  }

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[number(below: choices.count)]
  }

  /// A linear congruential generator, with Knuth's constants.
  private mutating func number(below limit: Int) -> Int {
    state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
    return Int(state >> 33) % limit
  }
}
