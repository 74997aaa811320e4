import WeftCore
import WeftHTML

// Runs an event's handlers, and tells the client which are still at work.
extension Session {
  private static let busyNotice = "That was not done, as the page is too busy. Please try again."

  func run(_ event: ClientMessage.Event) throws(ProtocolViolation) {
    // A handler must see what is on the page, not closures from before the latest change.
    reconciler.flush()
    if ActionGuard.covers(event.name), channel.hasUnseenGuard(on: event.node) {
      // With no path a replay skips it, where it would otherwise run.
      channel.tap?.note(event, path: nil)
      bridge.noteRefusedAction()
      return finish(event)
    }
    if let meter = context.meter, tree.runningHandlers >= meter.tasksPerSession {
      meter.refusedEvents += 1
      channel.tap?.note(event, path: nil)
      channel.renderer.write(.notice) { $0.write(Self.busyNotice) }
      return finish(event)
    }
    channel.tap?.note(event, path: tree.handlerPath(for: event.name, on: event.node))
    // The client holds back a second submit too, but must not be the only guard.
    let isBusy = pending[event.node] != nil || bridge.isSendingAway
    if event.name == "submit", isBusy, !tree.resetsForm(event.node) {
      return finish(event)
    }
    var started = 0
    let start = context.meter?.now()
    do {
      started = try tree.dispatch(event.name, values: event.values, to: event.node) {
        [weak self, epoch = channel.epoch] in
        self?.handlerEnded(on: event.node, epoch: epoch)
      } onRefusal: {
        if event.name == "submit" { bridge.noteRefusedAction() }
      }
    } catch {
      throw .malformedEvent
    }
    if let start, let meter = context.meter {
      meter.events += 1
      meter.finish("The \(event.name) handler of \(tree.viewName(of: event.node))", begun: start)
    }
    guard started > 0 else { return finish(event) }

    pending[event.node, default: 0] += started
    isWaiting = true
    context.scheduler.scheduleConfined { [self] in
      isWaiting = false
      updateMark(on: event.node)
      finish(event)
      drainInbox()
    }
  }

  private func finish(_ event: ClientMessage.Event) {
    channel.lastEvent = event.number
    reconciler.flush()
  }

  private func handlerEnded(on node: Int, epoch: Int) {
    guard epoch == channel.epoch, let count = pending[node] else { return }
    pending[node] = count > 1 ? count - 1 : nil
    updateMark(on: node)
    context.scheduler.scheduleConfined(reconciler.flush)
  }

  private func updateMark(on node: Int) {
    let isPending = pending[node] != nil
    let isNews = isPending ? marked.insert(node).inserted : marked.remove(node) != nil
    guard isNews, tree.isListening(node) else { return }
    channel.renderer.write(.pending) { json in
      json.write(node)
      json.write(isPending ? 1 : 0)
    }
  }
}
