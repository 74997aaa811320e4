import CWeftHiredis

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
