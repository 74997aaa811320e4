/// A view rendered once.
package struct StaticPage {
  package let body: HTMLNode
  package let title: String
  package let head: String
  /// The diagnostics, and the errors that no boundary caught.
  package let problems: [any Error]

  package init(
    _ view: some View, in environment: EnvironmentValues,
    head documentHead: DocumentHead = DocumentHead()
  ) {
    var environment = environment
    environment.documentHead = documentHead
    // A live page's keeper would take the end of this tree for the end of the page.
    environment.stateKeeper = nil
    var problems: [any Error] = []
    let renderer = HTMLRenderer(isLive: false)
    let reconciler = Reconciler(
      view, renderer: renderer, scheduler: NeverScheduler(), environment: environment
    ) { problems.append($0) }
    NestingRules.check(reconciler.tree.content)
    title = documentHead.title
    head = documentHead.markup
    self.problems = problems

    // Stopping takes the outermost nodes out of the root, and leaves them whole.
    let nodes = renderer.root.children
    reconciler.stop()
    body = renderer.root
    body.insert(nodes, after: nil)
  }
}

extension TreeWriter {
  /// Renders content that is part of no live tree, in this view's environment.
  func renderStatically(_ content: some View) -> HTMLNode {
    let page = StaticPage(content, in: environment)
    for problem in page.problems {
      if let diagnostic = problem as? Diagnostic {
        diagnose(diagnostic.kind)
      } else {
        fail(problem)
      }
    }
    return page.body
  }
}

/// A static render has no "later".
private struct NeverScheduler: Scheduler {
  var isCurrent: Bool { true }

  func schedule(_ work: @escaping @Sendable () -> Void) {}
}
