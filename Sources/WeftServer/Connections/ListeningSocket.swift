import CWeftLibUV
import WeftLibC

/// A bound socket. It listens from the start, so clients queue until something accepts them.
struct ListeningSocket: Sendable {
  let descriptor: Descriptor

  /// The port that was bound, which the system picks when asked for port 0.
  var port: Int {
    var address = sockaddr_storage()
    _ = address.fill { getsockname(descriptor.number, $0, $1) }
    return address.host == nil ? 0 : address.port
  }

  /// Takes a socket that is listening already.
  init(_ descriptor: Descriptor) {
    self.descriptor = descriptor
  }

  init(host: String, port: Int) throws(ListenError) {
    func failure(_ cause: ListenError.Cause) -> ListenError {
      ListenError(host: host, port: port, cause: cause)
    }
    guard (0...65535).contains(port) else { throw failure(.invalidPort) }

    var hints = addrinfo()
    hints.ai_socktype = WEFT_SOCK_STREAM
    hints.ai_flags = AI_NUMERICSERV
    var list: UnsafeMutablePointer<addrinfo>?
    let name = host.hasPrefix("[") && host.hasSuffix("]") ? host.dropFirst().dropLast() : host[...]
    guard getaddrinfo(String(name), String(port), &hints, &list) == 0, let list else {
      throw failure(.unknownHost)
    }
    defer { freeaddrinfo(list) }

    // A name gets its IPv4 address if it has one, since every client can reach that.
    let addresses = sequence(first: list) { $0.pointee.ai_next }.map(\.pointee)
    do {
      descriptor = try Self.open(at: addresses.first { $0.ai_family == AF_INET } ?? list.pointee)
    } catch {
      throw failure(.system(error))
    }
  }

  private static func open(at address: addrinfo) throws(SystemError) -> Descriptor {
    let descriptor = try Descriptor(socket(address.ai_family, address.ai_socktype, 0))
    // This allows a restart while old connections wind down, but not a second listener.
    var isOn: Int32 = 1
    let size = socklen_t(MemoryLayout.size(ofValue: isOn))
    guard fcntl(descriptor.number, F_SETFD, FD_CLOEXEC) == 0,
      setsockopt(descriptor.number, SOL_SOCKET, SO_REUSEADDR, &isOn, size) == 0,
      bind(descriptor.number, address.ai_addr, address.ai_addrlen) == 0,
      listen(descriptor.number, SOMAXCONN) == 0
    else { throw .last }
    return descriptor
  }
}
