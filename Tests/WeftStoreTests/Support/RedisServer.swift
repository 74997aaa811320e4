import Foundation
import Weft

@testable import WeftRedis

/// A `redis-server` of a test's own, on loopback, that keeps nothing on disk.
final class RedisServer {
  let port: Int
  private let folder: TemporaryFolder
  private let options: [String]
  private var process: pid_t?

  /// Picks a port, and does not start yet.
  init(options: [String] = []) throws {
    self.options = options
    folder = try TemporaryFolder()
    port = try Self.freePort()
  }

  deinit { stop() }

  func address(signingIn credentials: String = "", database: Int = 0) throws -> RedisAddress {
    try RedisAddress(url: "redis://\(credentials)127.0.0.1:\(port)/\(database)")
  }

  func start() async throws {
    let log = "\(folder.path)/\(UUID()).log"
    let words =
      ["redis-server", "--bind", "127.0.0.1", "--port", "\(port)", "--save", ""]
      + ["--dir", folder.path, "--logfile", log] + options
    let arguments = words.map { strdup($0) }
    defer { for argument in arguments { free(argument) } }
    var child: pid_t = 0
    guard posix_spawnp(&child, "redis-server", nil, nil, arguments + [nil], [nil]) == 0 else {
      throw BackEndError("These tests need redis-server on PATH.")
    }
    process = child
    try await eventually {
      (try? String(contentsOfFile: log, encoding: .utf8))?.contains("Ready to accept") == true
    }
  }

  func stop() {
    guard let process else { return }
    kill(process, SIGKILL)
    waitpid(process, nil, 0)
    self.process = nil
  }

  /// Runs a command, which has to succeed.
  func run(_ command: String) throws {
    let words =
      ["redis-cli", "-e", "-p", "\(port)"] + command.split(separator: " ").map(String.init)
    let client = Process()
    client.executableURL = URL(filePath: "/usr/bin/env")
    client.arguments = words
    client.standardOutput = FileHandle.nullDevice
    try client.run()
    client.waitUntilExit()
    guard client.terminationStatus == 0 else { throw BackEndError("Redis refused \(command).") }
  }

  /// A frozen server accepts connections and answers nothing, like one behind a broken network.
  func setFrozen(_ isFrozen: Bool) {
    if let process { kill(process, isFrozen ? SIGSTOP : SIGCONT) }
  }

  private static func freePort() throws -> Int {
    #if canImport(Glibc)
      let descriptor = socket(AF_INET, Int32(SOCK_STREAM.rawValue), 0)
    #else
      let descriptor = socket(AF_INET, SOCK_STREAM, 0)
    #endif
    defer { close(descriptor) }
    var address = sockaddr_in()
    address.sin_family = sa_family_t(AF_INET)
    address.sin_addr.s_addr = inet_addr("127.0.0.1")
    var length = socklen_t(MemoryLayout<sockaddr_in>.size)
    let isBound = withUnsafeMutableBytes(of: &address) { bytes in
      guard let start = bytes.baseAddress?.assumingMemoryBound(to: sockaddr.self) else {
        return false
      }
      return bind(descriptor, start, length) == 0 && getsockname(descriptor, start, &length) == 0
    }
    guard isBound else { throw BackEndError("No port is free.") }
    return Int(address.sin_port.bigEndian)
  }
}
