/// Stands between browsers and the app. It adds the dev script to pages, serves stylesheets as they
/// are on disk, and holds requests while the app restarts.
struct Proxy: Sendable {
  let state: DevState
  /// The delay that the proxy adds in each direction.
  let delay: Duration
  let loop: EventLoop

  /// Answers one request, or relays one WebSocket, and closes.
  func serve(_ client: RawConnection) async {
    defer { client.finish() }
    do throws(HTTPError) {
      guard let request = try await readRequest(from: client) else { return }
      switch request.path {
      case DevPage.scriptPath: client.send(DevPage.script, to: request)
      case StatusSocket.path: await StatusSocket(client: client).serve(request, from: state)
      default: await forward(request, from: client)
      }
    } catch {
      client.send(.text(error.message, status: error.status), to: nil)
    }
  }

  private func readRequest(from client: RawConnection) async throws(HTTPError) -> Request? {
    // The app's own limit applies when the request gets there.
    var limits = RequestLimits()
    limits.bodySize = 1 << 30
    var parser = RequestParser(limits: limits)
    for await piece in client.input {
      parser.append(piece.bytes)
      while let event = try parser.next() {
        if case .request(let request) = event { return request }
        client.write(EncodedResponse.continueBytes)
      }
    }
    return nil
  }

  private func forward(_ request: Request, from client: RawConnection) async {
    try? await Task.sleep(for: delay)
    guard case .up(let port, let run) = await state.settledApp(),
      let app = try? RawConnection(toLocalPort: port, on: loop)
    else { return client.send(DevPage.placeholder, to: request) }
    defer { app.finish() }

    let isEdited = request.isForDocument || request.isForStylesheet
    app.write(request.forwarded(for: client.peerAddress, wholeAndPlain: isEdited))
    guard isEdited else {
      if request.isUpgrade { Task { await relay(from: client, to: app) } }
      return await relay(from: app, to: client)
    }
    let bytes = await app.input.reduce(into: [UInt8]()) { $0 += $1.bytes }
    try? await Task.sleep(for: delay)
    guard var response = Response(parsing: bytes) else {
      return client.send(DevPage.placeholder, to: request)
    }
    if request.isForStylesheet {
      await refresh(&response, at: request.path)
    } else {
      DevPage.addScript(to: &response, run: run)
    }
    client.send(response, to: request)
  }

  private func relay(from source: RawConnection, to destination: RawConnection) async {
    for await piece in source.input {
      try? await Task.sleep(until: piece.arrival + delay)
      destination.write(piece.bytes)
    }
    destination.finish()
  }

  private func refresh(_ stylesheet: inout Response, at path: String) async {
    stylesheet.headers["Cache-Control"] = "no-store"
    stylesheet.headers["ETag"] = nil
    guard stylesheet.status == .ok else { return }
    if let latest = await state.stylesheets.latest(of: stylesheet.body, at: path) {
      stylesheet.body = latest
    }
  }
}

extension RawConnection {
  /// Sends the connection's only response.
  func send(_ response: Response, to request: Request?) {
    var response = response
    if response.status != .switchingProtocols { response.headers["Connection"] = "close" }
    write(EncodedResponse(response, to: request).bytes)
  }
}

extension Request {
  var isUpgrade: Bool { headers["Upgrade"] != nil }
  var isForDocument: Bool { method == .get && headers["Accept"]?.contains("text/html") == true }
  var isForStylesheet: Bool { method == .get && path.hasSuffix(".css") && !isReserved }

  /// The request as it goes to the app: alone on its connection, so that the response ends with that.
  ///
  /// - Parameter wholeAndPlain: Whether the response has to be one that can be edited.
  func forwarded(for peer: String?, wholeAndPlain: Bool) -> [UInt8] {
    var headers = headers
    // An upgrade that the app declines must not leave the client a way round the proxy.
    headers["Connection"] = isUpgrade ? "Upgrade, close" : "close"
    headers["Expect"] = nil
    if headers["Transfer-Encoding"].take() != nil { headers["Content-Length"] = "\(body.count)" }
    if wholeAndPlain {
      for name in ["Accept-Encoding", "If-None-Match", "Range"] { headers[name] = nil }
    }
    // Otherwise the app would take every visitor for local, and show them its inspector.
    if peer.map(Loopback.contains) != true { headers.append("X-Forwarded-For", peer ?? "unknown") }
    let fields = headers.fields.map { "\($0.name): \($0.value)\r\n" }.joined()
    return "\(method.name) \(target) HTTP/1.1\r\n\(fields)\r\n".utf8 + body
  }
}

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
