import CWeftHiredis
import WeftApp

/// One signed-in connection, for one thread at a time. Calls block, each step for at most 2 s.
final class RedisConnection {
  /// Only a primary takes this command. It changes nothing.
  static let primaryCheck: RedisCommand = ["DEL", "weft:nothing"]

  private let stream: RedisStream
  private let endpoint: RedisAddress.Endpoint
  private let reader: UnsafeMutablePointer<redisReader>?
  private var hasFailed = false
  /// Whether the server has said that another one is the primary.
  private(set) var isDemoted = false

  /// Connects to the primary.
  convenience init(to address: RedisAddress) throws(BackEndError) {
    try self.init(to: Self.primary(of: address), of: address)
    let selection: [RedisCommand] =
      address.database == 0 ? [] : [["SELECT", "\(address.database)"]]
    _ = try run(
      Self.signIn(user: address.user, password: address.password) + selection + [Self.primaryCheck])
  }

  private init(to endpoint: RedisAddress.Endpoint, of address: RedisAddress) throws(BackEndError) {
    self.endpoint = endpoint
    do { stream = try RedisStream(to: endpoint, of: address) } catch {
      throw Self.failure(error.cause, at: endpoint)
    }
    reader = redisReaderCreate()
  }

  deinit { redisReaderFree(reader) }

  private static func signIn(user: String?, password: String?) -> [RedisCommand] {
    guard let password else { return [] }
    return [user.map { ["AUTH", $0, password] } ?? ["AUTH", password]]
  }

  /// Asks the sentinels, if there are any. Their order is random, so that one which is down or out of
  /// date is not asked first every time.
  private static func primary(of address: RedisAddress) throws(BackEndError)
    -> RedisAddress.Endpoint
  {
    guard let name = address.primaryName else { return address.endpoints[0] }
    var cause = BackEndError("No sentinel of \(address) knows a primary called \(name).")
    for endpoint in address.endpoints.shuffled() {
      do throws(BackEndError) {
        let answer = try RedisConnection(to: endpoint, of: address).run(
          signIn(user: nil, password: address.sentinelPassword) + [
            ["SENTINEL", "GET-MASTER-ADDR-BY-NAME", name]
          ]
        ).flatMap(\.items)
        if answer.count == 2, let port = Int(answer[1].text) {
          return .init(host: answer[0].text, port: port)
        }
      } catch {
        cause = error
      }
    }
    throw cause
  }

  /// Whether a call has failed other than by the server's answer, or the server has hung up or is no
  /// longer the primary.
  var isBroken: Bool { hasFailed || isDemoted || stream.hasInput(withinMilliseconds: 0) }

  /// Sends the commands together, and returns their replies. Throws if any is an error.
  func run(_ commands: [RedisCommand]) throws(BackEndError) -> [RedisReply] {
    try send(commands)
    var replies: [RedisReply] = []
    while replies.count < commands.count { replies += try read() }
    try check(replies)
    return replies
  }

  /// Sends commands whose replies ``receive(orUntil:)`` will give.
  func send(_ commands: [RedisCommand]) throws(BackEndError) {
    do { try stream.write(commands.flatMap(\.formatted)) } catch { throw breakOff(error.cause) }
  }

  /// Returns what a subscription has received, or nil if no byte arrives within a second and before
  /// `alarm` can be read.
  func receive(orUntil alarm: Int32) throws(BackEndError) -> [RedisReply]? {
    guard stream.hasInput(withinMilliseconds: 1000, orUntil: alarm) else { return nil }
    let replies = try read()
    try check(replies)
    return replies
  }

  /// Marks the connection as broken, and returns the error to throw.
  func breakOff(_ cause: String) -> BackEndError {
    hasFailed = true
    return Self.failure(cause, at: endpoint)
  }

  private static func failure(_ cause: String, at endpoint: RedisAddress.Endpoint) -> BackEndError {
    BackEndError("Cannot use Redis at \(endpoint): \(cause.hasSuffix(".") ? cause : cause + ".")")
  }

  private func check(_ replies: [RedisReply]) throws(BackEndError) {
    for case .error(let message) in replies {
      // Older servers put the word in the middle of a script's error.
      isDemoted = ["READONLY", "MOVED", "MASTERDOWN"].contains(where: message.contains)
      let advice =
        message.hasPrefix("MOVED") ? ". Give Weft one endpoint that serves every slot" : ""
      throw Self.failure(message + advice, at: endpoint)
    }
  }

  /// Waits for some bytes, and returns the replies that they complete.
  private func read() throws(BackEndError) -> [RedisReply] {
    let bytes: [UInt8]
    do { bytes = try stream.read() } catch { throw breakOff(error.cause) }
    var status = bytes.withUnsafeBytes {
      redisReaderFeed(reader, $0.baseAddress?.assumingMemoryBound(to: CChar.self), $0.count)
    }
    var replies: [RedisReply] = []
    while status == REDIS_OK {
      var reply: UnsafeMutableRawPointer?
      status = redisReaderGetReply(reader, &reply)
      guard let reply else { break }
      replies.append(RedisReply(reply.load(as: redisReply.self)))
      freeReplyObject(reply)
    }
    guard status == REDIS_OK else { throw breakOff("Its answer is not in Redis's protocol") }
    return replies
  }
}
