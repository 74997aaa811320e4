/// The WebSocket on which a tab hears of builds, restarts and stylesheets.
struct StatusSocket {
  static let path = "/_weft/dev-socket"

  let client: RawConnection

  func serve(_ request: Request, from state: DevState) async {
    // Compile errors quote the source, which is not for other sites' scripts.
    guard request.headers["Origin"]?.hasSuffix("://\(request.headers["Host"] ?? "")") != false
    else {
      let refusal = "The socket's Origin does not match its Host.\n"
      return client.send(.text(refusal, status: .forbidden), to: request)
    }
    let handshake = WebSocketHandshake.response(to: request)
    client.send(handshake, to: request)
    guard handshake.status == .switchingProtocols else { return }

    let sender = Task { [client] in
      for await status in await state.statuses() {
        client.write(WebSocketMessage.text(Array(try JSONEncoder().encode(status))).encoded)
      }
    }
    // The only thing that a tab sends is its close frame.
    _ = await client.input.first { _ in true }
    sender.cancel()
    client.write(WebSocketMessage.close(code: nil, reason: "").encoded)
  }
}
