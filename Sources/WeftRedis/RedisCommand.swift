/// A command's name and arguments.
struct RedisCommand: ExpressibleByArrayLiteral {
  private(set) var arguments: [[UInt8]]

  init(arrayLiteral words: String...) {
    arguments = words.map { Array($0.utf8) }
  }

  mutating func add(_ words: String...) { arguments += words.map { Array($0.utf8) } }

  mutating func add(bytes: [UInt8]) { arguments.append(bytes) }
}
