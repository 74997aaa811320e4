import CWeftHiredis
import WeftApp
import WeftLibC

/// One signed-in connection, for one thread at a time. Calls block, each step for at most 2 s.
final class RedisConnection {
  private let context: UnsafeMutablePointer<redisContext>
  private let address: RedisAddress

  init(to address: RedisAddress) throws(BackEndError) {
    // hiredis writes in a way that would end the process once the server has gone.
    signal(SIGPIPE, SIG_IGN)
    let patience = timeval(tv_sec: 2, tv_usec: 0)
    guard let context = redisConnectWithTimeout(address.host, Int32(address.port), patience) else {
      throw BackEndError("There is no memory for a connection to Redis.")
    }
    self.context = context
    self.address = address
    guard context.pointee.err == 0, redisSetTimeout(context, patience) == REDIS_OK,
      redisEnableKeepAlive(context) == REDIS_OK
    else { throw lastFailure }
    _ = fcntl(context.pointee.fd, F_SETFD, FD_CLOEXEC)

    var greeting: [RedisCommand] = [["PING"]]
    if address.database != 0 { greeting.append(["SELECT", String(address.database)]) }
    if let password = address.password {
      greeting.insert(address.user.map { ["AUTH", $0, password] } ?? ["AUTH", password], at: 0)
    }
    _ = try run(greeting)
  }

  deinit { redisFree(context) }

  /// The connection in `slot`, or another if that one has been closed while it was idle.
  static func reusing(
    _ slot: inout RedisConnection?, to address: RedisAddress
  ) throws(BackEndError) -> RedisConnection {
    if let connection = slot, !connection.isBroken { return connection }
    slot = nil
    let connection = try RedisConnection(to: address)
    slot = connection
    return connection
  }

  /// Whether a call has failed other than by the server's answer, or the server has hung up.
  var isBroken: Bool { context.pointee.err != 0 || hasInput(withinMilliseconds: 0) }

  /// Sends the commands together, and returns their replies. Throws if any is an error.
  func run(_ commands: [RedisCommand]) throws(BackEndError) -> [RedisReply] {
    for command in commands { append(command.arguments) }
    var replies: [RedisReply] = []
    for _ in commands { replies.append(try take(by: redisGetReply) ?? RedisReply.none) }
    for case .error(let message) in replies { throw failure(message) }
    return replies
  }

  /// Sends a command whose reply ``receive()`` will give.
  func send(_ command: RedisCommand) throws(BackEndError) {
    append(command.arguments)
    var isDone: Int32 = 0
    while isDone == 0 {
      guard redisBufferWrite(context, &isDone) == REDIS_OK else { throw lastFailure }
    }
  }

  /// Returns what a subscription has received, or nil if no byte arrives within a second.
  func receive() throws(BackEndError) -> [RedisReply]? {
    let hasInput = hasInput(withinMilliseconds: 1000)
    guard !hasInput || redisBufferRead(context) == REDIS_OK else { throw lastFailure }
    var replies: [RedisReply] = []
    while let reply = try take(by: redisGetReplyFromReader) { replies.append(reply) }
    return hasInput || !replies.isEmpty ? replies : nil
  }

  func failure(_ cause: String) -> BackEndError {
    BackEndError("Cannot use Redis at \(address): \(cause.hasSuffix(".") ? cause : cause + ".")")
  }

  private var lastFailure: BackEndError {
    let cause = withUnsafeBytes(of: context.pointee.errstr) { bytes in
      String(decoding: bytes.prefix { $0 != 0 }, as: UTF8.self)
    }
    // A socket's time-out shows as this error.
    return failure(cause == String(cString: strerror(EAGAIN)) ? "It does not answer" : cause)
  }

  private func append(_ arguments: [[UInt8]]) {
    // The last byte gives even an empty argument an address.
    (Array(arguments.joined()) + [0]).withUnsafeBytes { bytes in
      var next = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
      var starts: [UnsafePointer<CChar>?] = []
      for argument in arguments {
        starts.append(next)
        next = next?.advanced(by: argument.count)
      }
      _ = redisAppendCommandArgv(context, Int32(arguments.count), &starts, arguments.map(\.count))
    }
  }

  private func take(
    by read: (UnsafeMutablePointer<redisContext>?, UnsafeMutablePointer<UnsafeMutableRawPointer?>?)
      -> Int32
  ) throws(BackEndError) -> RedisReply? {
    var reply: UnsafeMutableRawPointer?
    guard read(context, &reply) == REDIS_OK else { throw lastFailure }
    guard let reply else { return nil }
    defer { freeReplyObject(reply) }
    return RedisReply(reply.load(as: redisReply.self))
  }

  private func hasInput(withinMilliseconds wait: Int32) -> Bool {
    var request = pollfd(fd: context.pointee.fd, events: Int16(POLLIN), revents: 0)
    return poll(&request, 1, wait) > 0
  }
}

/// A command's name and arguments.
struct RedisCommand: ExpressibleByArrayLiteral {
  private(set) var arguments: [[UInt8]]

  init(arrayLiteral words: String...) {
    arguments = words.map { Array($0.utf8) }
  }

  mutating func add(_ words: String...) { arguments += words.map { Array($0.utf8) } }

  mutating func add(bytes: [UInt8]) { arguments.append(bytes) }
}

/// What a server answered.
enum RedisReply: Equatable {
  case none
  case integer(Int)
  case bytes([UInt8])
  case list([RedisReply])
  case error(String)

  init(_ reply: redisReply) {
    var content: [UInt8] { Array(UnsafeRawBufferPointer(start: reply.str, count: reply.len)) }
    switch reply.type {
    case REDIS_REPLY_INTEGER: self = .integer(Int(reply.integer))
    case REDIS_REPLY_STRING, REDIS_REPLY_STATUS: self = .bytes(content)
    case REDIS_REPLY_ERROR: self = .error(String(decoding: content, as: UTF8.self))
    case REDIS_REPLY_ARRAY:
      let items = UnsafeBufferPointer(start: reply.element, count: reply.elements)
      self = .list(items.map { $0.map { RedisReply($0.pointee) } ?? RedisReply.none })
    default: self = .none
    }
  }

  var items: [RedisReply] { if case .list(let items) = self { items } else { [] } }
  var content: [UInt8] { if case .bytes(let bytes) = self { bytes } else { [] } }
  var text: String { String(decoding: content, as: UTF8.self) }
}
