import CWeftHiredis
import WeftLibC

/// A command's name and arguments.
struct RedisCommand: ExpressibleByArrayLiteral {
  private(set) var arguments: [[UInt8]]

  init(arrayLiteral words: String...) {
    arguments = words.map { Array($0.utf8) }
  }

  mutating func add(_ words: String...) { arguments += words.map { Array($0.utf8) } }

  mutating func add(bytes: [UInt8]) { arguments.append(bytes) }

  /// The command as the server reads it.
  var formatted: [UInt8] {
    // The last byte gives even an empty argument an address.
    (Array(arguments.joined()) + [0]).withUnsafeBytes { bytes in
      var next = bytes.baseAddress?.assumingMemoryBound(to: CChar.self)
      var starts: [UnsafePointer<CChar>?] = []
      for argument in arguments {
        starts.append(next)
        next = next?.advanced(by: argument.count)
      }
      var text: UnsafeMutablePointer<CChar>?
      let length = redisFormatCommandArgv(
        &text, Int32(arguments.count), &starts, arguments.map(\.count))
      defer { redisFreeCommand(text) }
      return Array(UnsafeRawBufferPointer(start: text, count: max(Int(length), 0)))
    }
  }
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
