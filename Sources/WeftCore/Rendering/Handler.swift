/// Handles an event's values, and returns the part of the work that is asynchronous, if any.
@usableFromInline
package typealias Handler = ([String]) throws -> (() async throws -> Void)?

/// Thrown by a handler for values that no honest client sends. It is no error of the app's.
package struct MalformedEvent: Error {
  package init() {}
}
