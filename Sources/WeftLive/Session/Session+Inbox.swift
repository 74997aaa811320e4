import WeftCore

// Takes the client's messages one at a time, within the session's share of its loop.
extension Session {
  package func receive(_ bytes: [UInt8]) {
    guard !isClosed, isListening else { return }
    if let meter = context.meter,
      !allowance.admit(byteCount: bytes.count, hasBacklog: !inbox.isEmpty, meter: meter)
    {
      // The session stays, and the client sends the rest again when it has reconnected.
      isListening = false
      meter.refusedEvents += 1
      return channel.link?.refuse(.tooFast) ?? ()
    }
    do {
      let message = try ClientMessage(parsing: bytes)
      if case .bye = message { hasLeft = true }
      inbox.append(message)
      if !isWaiting { drainInbox() }
    } catch {
      refuse(error)
    }
  }

  func drainInbox() {
    while !isWaiting, !isYielding, let message = inbox.first {
      if allowance.takeEndOfTurn() { return yield() }
      isStalled = tree.isHeld
      if isStalled { return }
      inbox.removeFirst()
      let start = context.meter?.now()
      do { try handle(message) } catch { return refuse(error) }
      if let start, let meter = context.meter { allowance.spend(start.duration(to: meter.now())) }
    }
    guard !isWaiting, !isYielding else { return }
    inbox = []
    guard isClosed else { return }
    unmount()
    channel.tap?.finish()
  }

  func yield() {
    isYielding = true
    context.scheduler.scheduleConfined { [self] in
      isYielding = false
      drainInbox()
    }
  }

  private func handle(_ message: ClientMessage) throws(ProtocolViolation) {
    switch message {
    case .event(let event):
      try acknowledge(frame: event.acknowledgedFrame)
      guard event.number == channel.lastEvent + 1 else { throw .outOfOrder }
      try run(event)
    case .acknowledgement(let frame):
      try acknowledge(frame: frame)
    case .resync:
      if !isClosed { startEpoch(.rebuildChanged) }
    case .bye:
      break
    case .hello:
      throw .outOfOrder
    }
  }

  func refuse(_ violation: ProtocolViolation) {
    inbox = []
    close(refusing: violation)
  }
}
