import CWeftLibUV
import WeftLibC

/// A bound socket. It listens from the start, so clients queue until something accepts them.
struct ListeningSocket: Sendable {
  let descriptor: Descriptor
  /// The port that was bound, which the system picks when asked for port 0.
  let port: Int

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
    self.port = Self.port(of: descriptor)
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

  private static func port(of socket: Descriptor) -> Int {
    // An IPv4 address is shorter than this one and has its port at the same offset.
    var address = sockaddr_in6()
    var length = socklen_t(MemoryLayout.size(ofValue: address))
    withUnsafeMutablePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        _ = getsockname(socket.number, $0, &length)
      }
    }
    return Int(UInt16(bigEndian: address.sin6_port))
  }
}
