import WeftCore

/// What the views below one view have to tell it, for as long as each of them is mounted.
package final class Roster<Member>: Equatable {
  fileprivate var entries: [Int: Member] = [:]
  fileprivate var lastNumber = 0

  package init() {}

  package static func == (lhs: Roster, rhs: Roster) -> Bool { lhs === rhs }

  /// In the order that they first enrolled.
  package var members: [Member] { entries.sorted { $0.key < $1.key }.map(\.value) }
}

private final class Enrolment<Member>: ViewResource {
  var roster: Roster<Member>?
  var number = 0

  func release() {
    roster?.entries[number] = nil
    roster = nil
  }
}

extension TreeWriter {
  /// Keeps `member` in `roster` until the next render replaces it, or the view is unmounted.
  package mutating func enrol<Member>(_ member: Member, in roster: Roster<Member>?) {
    let enrolment = resource(Enrolment<Member>.self)
    if enrolment.roster !== roster {
      enrolment.release()
      roster?.lastNumber += 1
      (enrolment.roster, enrolment.number) = (roster, roster?.lastNumber ?? 0)
    }
    roster?.entries[enrolment.number] = member
  }
}
