/// A file that can be fetched once from a secret address.
final class DownloadOffer: Transfer {
  enum Content {
    case bytes([UInt8])
    case file(path: String)
    case upload(UploadedFile)
  }

  let name: String
  let address = Transfers.makeAddress()
  /// This is nil once the file has been fetched.
  private let content: Locked<Content?>

  init(name: String, content: Content) {
    self.name = name
    self.content = Locked(content)
    Transfers.grant(address, to: self)
  }

  deinit {
    Transfers.revoke(address)
  }

  func respond(to request: Request, files: any FileSystem) throws -> Response {
    guard request.method == .get || request.method == .head else {
      return Response(status: .methodNotAllowed, headers: ["Allow": "GET, HEAD"])
    }
    let headers = HTTPHeaders.download(named: name)
    switch content.withLock({ request.method == .get ? $0.take() : $0 }) {
    case .bytes(let bytes)?: return Response(headers: headers, body: bytes)
    case .file(let path)?: return Response(headers: headers, file: try files.contents(ofFile: path))
    case .upload(let file)?: return Response(headers: headers, file: try file.contents())
    case nil: throw HTTPError.transferEnded
    }
  }
}
