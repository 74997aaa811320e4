/// Turns a log's step into a document, off the event loops.
///
/// It keeps the last page that it built, so following a live tab applies each frame only once.
actor StepProjector {
  private let executor = BlockingExecutor.inBackground()
  private let shell: DocumentShell
  private var last: (id: String, frameCount: Int, page: MemoryDOM)?

  nonisolated var unownedExecutor: UnownedSerialExecutor { executor.asUnownedSerialExecutor() }

  init(shell: DocumentShell) {
    self.shell = shell
  }

  /// Returns the document at a step, or nil if the log has no such step.
  func document(atStep step: Int, of log: PatchLog, id: String) throws -> String? {
    let frames = log.entries.compactMap(\.frame)
    guard frames.indices.contains(step) else { return nil }
    let earlier = last.take().flatMap { $0.id == id && $0.frameCount <= step + 1 ? $0 : nil }
    let page = earlier?.page ?? MemoryDOM()
    for frame in frames[(earlier?.frameCount ?? 0)..<step + 1] { try page.apply(frame) }
    last = (id, step + 1, page)

    page.showDialogs()
    // A sandbox refuses to move the focus, with an error in the console.
    for node in page.nodes.values { node.setAttribute("autofocus", to: nil) }
    // Relative URLs resolve as they did in the tab, and links ask for a window that they cannot get.
    let base = HTMLNode(element: "base")
    base.setAttribute("href", to: log.url)
    base.setAttribute("target", to: "_blank")
    return shell.document(
      title: page.title, head: page.head, body: page.body.innerHTML(), script: base.outerHTML())
  }
}
