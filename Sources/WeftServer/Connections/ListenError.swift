import WeftLibC

/// Why a server could not start listening.
package struct ListenError: Error, CustomStringConvertible {
  enum Cause: Equatable {
    case invalidPort
    case unknownHost
    case system(SystemError)
  }

  let host: String
  let port: Int
  let cause: Cause

  /// One line with the cause and the remedy.
  package var description: String {
    "Cannot listen on \(String(host: host, port: port)): \(explanation)."
  }

  private var explanation: String {
    switch cause {
    case .invalidPort:
      "the port is out of range; choose one from 0 to 65535 with --port"
    case .unknownHost:
      "the host is unknown; give --host an address such as 127.0.0.1"
    case .system(SystemError(code: EADDRINUSE)):
      "the port is already in use; stop the program that has it, or choose another with --port"
    case .system(SystemError(code: EACCES)):
      "permission denied; choose a port above 1023 with --port"
    case .system(SystemError(code: EADDRNOTAVAIL)), .system(SystemError(code: EAFNOSUPPORT)):
      "this machine has no such address; give --host one that it has, such as 127.0.0.1"
    case .system(let error):
      "\(error); check --host, and the limits on open files and threads"
    }
  }
}
