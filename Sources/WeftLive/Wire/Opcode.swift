/// The first element of each operation in a frame. `docs/protocol.md` gives the operands.
package enum Opcode: Int, Decodable, Sendable {
  case text, attribute, mount, move, remove, pending, title, head, notice, epoch, load, command
}

/// The version of the wire format.
package let protocolVersion = 1
