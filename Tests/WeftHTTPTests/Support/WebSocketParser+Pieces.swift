import WeftHTTP

extension WebSocketParser {
  /// The messages in `pieces`, and the close code if a violation ends them.
  static func parse(
    _ pieces: [[UInt8]], limit: Int, inflater: MessageInflater? = nil
  ) -> (messages: [WebSocketMessage], code: UInt16?) {
    var parser = WebSocketParser(messageSizeLimit: limit)
    var messages: [WebSocketMessage] = []
    do {
      for piece in pieces {
        parser.append(piece)
        while let message = try parser.next(inflater: inflater) { messages.append(message) }
      }
      return (messages, nil)
    } catch {
      return (messages, error.code)
    }
  }
}
