/// The node of a recorded event, and the ways to find it on today's page.
struct EventTarget {
  /// The label of a field whose value is redacted.
  private(set) var label: String?
  private let event: String
  private let path: String
  /// Its place in document order, if the path has a generated id in it.
  private var place: Int?
  /// How a visitor would know it, if a changed path is to be forgiven.
  private var locator: Locator?

  /// Returns nil unless the entry is an event that reached a handler. `page` is as it was then.
  init?(of entry: PatchLog.Entry, in page: MemoryDOM, mayBeRenamed: Bool) {
    guard case .event(let event, let path?) = entry.kind else { return nil }
    self.event = event.name
    self.path = path
    guard let node = page.nodes[event.node] else { return }
    if path.hasGeneratedID { place = page.body.descendants.firstIndex { $0 === node } }
    if mayBeRenamed {
      page.showDialogs()
      locator = Locator(of: node)
      page.showDialogs(false)
    }
    if event.values.contains(where: { Redactor.field(in: $0) != nil }) { label = node.label }
  }

  /// Returns today's node, and whether its handler has another path than it had.
  func find(on page: TestPage, in playback: Playback) -> (node: Int, isRenamed: Bool)? {
    nodeWithSamePath(on: page, in: playback).map { ($0, false) }
      ?? nodeThatReadsTheSame(on: page).map { ($0, true) }
  }

  /// Among rows whose keys are generated and have not been seen yet, this takes the one nearest to where
  /// the recorded one was.
  private func nodeWithSamePath(on page: TestPage, in playback: Playback) -> Int? {
    guard let tree = page.recording.session?.tree else { return nil }
    let known = playback.answers.renaming.translate(path)
    let exact = page.server.scheduler.run {
      playback.node(withHandler: known, for: event, in: tree)
    }
    guard exact == nil, let place else { return exact }
    let dom = page.client.dom
    let listeners = dom.body.descendants.enumerated().filter { $1.has(ReservedAttribute.triggers) }
    for (_, node) in listeners.sorted(by: { abs($0.offset - place) < abs($1.offset - place) }) {
      guard let id = dom.id(of: node),
        let today = page.server.scheduler.run({ tree.handlerPath(for: event, on: id) })
      else { continue }
      if playback.answers.renaming.match(path, with: today) { return id }
    }
    return nil
  }

  private func nodeThatReadsTheSame(on page: TestPage) -> Int? {
    guard let locator, !locator.isByPosition, let element = try? page.usableElement(locator.query),
      element.triggers.contains(where: { $0.name == event })
    else { return nil }
    return page.client.dom.id(of: element)
  }
}
