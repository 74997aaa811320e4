extension HTMLElement {
  /// Runs `action` on the server when the event happens.
  @inlinable
  public consuming func on(
    _ event: HTMLEvent<some Any>, perform action: @escaping () throws -> Void
  ) -> Self {
    listening(for: event.trigger, action: .plain(action))
  }

  /// Runs `action` on the server with the event's payload.
  public func on<Payload>(
    _ event: HTMLEvent<Payload>, perform action: @escaping (Payload) throws -> Void
  ) -> Self {
    decoding(event, as: event.trigger) { [decode = event.decode] values in
      try action(decode(values))
      return nil
    }
  }

  /// Starts `action` when the event happens. While it is suspended, other events carry on.
  ///
  /// The element has the attribute `data-weft-pending` until it returns.
  public func on(
    _ event: HTMLEvent<some Any>, perform action: @escaping () async throws -> Void
  ) -> Self {
    listening(for: event.trigger.awaited) { _ in action }
  }

  /// Starts `action` with the event's payload. While it is suspended, other events carry on.
  public func on<Payload>(
    _ event: HTMLEvent<Payload>, perform action: @escaping (Payload) async throws -> Void
  ) -> Self {
    decoding(event, as: event.trigger.awaited) { [decode = event.decode] values in
      let payload = try decode(values)
      return { try await action(payload) }
    }
  }

  /// Listens with a handler that decodes the event's values, once they are known to be shallow.
  private func decoding(
    _ event: HTMLEvent<some Any>, as trigger: Trigger, handler: @escaping Handler
  ) -> Self {
    guard event.carriesJSON else { return listening(for: trigger, handler: handler) }
    var limit = 0
    return onWrite { limit = $0.environment.jsonDepthLimit }.listening(for: trigger) { values in
      guard values.first?.utf8.isJSON(noDeeperThan: limit) != false else {
        throw ScriptError(
          "A script's value is not JSON, or nests more than \(limit) levels deep. "
            + "Send less, or raise `Limits.jsonDepth`.")
      }
      return try handler(values)
    }
  }

  package func listening(for trigger: Trigger, handler: @escaping Handler) -> Self {
    listening(for: trigger, action: .handler(handler))
  }

  @inlinable
  consuming func listening(for trigger: Trigger, action: Listener.Action) -> Self {
    start.listen(for: trigger, action: action, hasContent: Content.self != EmptyView.self)
    return self
  }
}
