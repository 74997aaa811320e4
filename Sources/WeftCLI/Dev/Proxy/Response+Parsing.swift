import Weft

extension Response {
  /// Reads a whole response from Weft's server, which never sends one in chunks.
  init?(parsing bytes: [UInt8]) {
    guard let gap = bytes.firstRange(of: "\r\n\r\n".utf8) else { return nil }
    let lines = String(decoding: bytes[..<gap.lowerBound], as: UTF8.self).split(separator: "\r\n")
    guard let code = lines.first?.split(separator: " ").dropFirst().first.flatMap({ Int($0) })
    else { return nil }
    self.init(status: HTTPStatus(code: code), body: Array(bytes[gap.upperBound...]))
    for line in lines.dropFirst() {
      let name = line.prefix { $0 != ":" }
      headers.append(String(name), String(line.dropFirst(name.count + ": ".count)))
    }
  }
}
