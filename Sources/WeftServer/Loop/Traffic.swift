/// What the sockets of one loop have carried. Bytes are counted as they are on the wire.
package struct Traffic: Equatable, Sendable {
  package var bytesIn = 0
  package var bytesOut = 0
  package var openConnections = 0
}
