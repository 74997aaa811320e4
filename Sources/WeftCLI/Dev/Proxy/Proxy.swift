import Weft

/// Stands between browsers and the app. It adds the dev script to pages, serves stylesheets as they
/// are on disk, and holds requests while the app restarts.
struct Proxy: Sendable {
  let state: DevState
  /// What bytes take in each direction.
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
