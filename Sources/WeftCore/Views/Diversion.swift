/// An error that is no failure, such as a redirect. It passes every ``ErrorBoundary``.
package protocol Diversion: Error {}
