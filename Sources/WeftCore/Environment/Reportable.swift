/// A type of environment value that has to be asked for, and arrives later.
///
/// A view reads such a value as soon as it is mounted, so that it is there in time even if only a
/// handler uses it.
package protocol Reportable {}

extension Optional: Reportable where Wrapped: Reportable {}
