/// What the views below one view have to tell it, for as long as each of them is mounted.
package final class Registry<Member>: Equatable {
  fileprivate var entries: [Int: Member] = [:]
  fileprivate var lastNumber = 0

  package init() {}

  package static func == (lhs: Registry, rhs: Registry) -> Bool { lhs === rhs }

  /// The members, in the order that they were first registered.
  package var members: [Member] { entries.sorted { $0.key < $1.key }.map { $0.value } }

  func contains(where test: (Member) -> Bool) -> Bool { entries.values.contains(where: test) }
}

private final class Registration<Member>: ViewResource {
  var registry: Registry<Member>?
  var number = 0

  func release() {
    registry?.entries[number] = nil
    registry = nil
  }
}

extension TreeWriter {
  /// Keeps `member` in `registry` until the next render replaces it, or the view is unmounted.
  package mutating func register<Member>(_ member: Member, in registry: Registry<Member>?) {
    let registration = resource(Registration<Member>.self)
    if registration.registry !== registry {
      registration.release()
      registry?.lastNumber += 1
      registration.registry = registry
      registration.number = registry?.lastNumber ?? 0
    }
    registry?.entries[registration.number] = member
  }
}
