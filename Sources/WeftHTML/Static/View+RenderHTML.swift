extension View {
  /// Renders the view once, as HTML. No handler, task or `onAppear` action runs.
  ///
  /// - Throws: The first error that a body threw outside an ``ErrorBoundary``.
  public func renderHTML(
    environment: (inout EnvironmentValues) throws -> Void = { _ in },
    diagnose: (Diagnostic) -> Void = { print($0) }
  ) throws -> String {
    try renderFragment(environment: environment, diagnose: diagnose).body
  }

  /// Like ``renderHTML(environment:diagnose:)``, but also gives the title and the styles that the view needs.
  public func renderFragment(
    environment configure: (inout EnvironmentValues) throws -> Void = { _ in },
    diagnose: (Diagnostic) -> Void = { print($0) }
  ) throws -> HTMLFragment {
    var environment = EnvironmentValues()
    environment.clock = .system
    try configure(&environment)
    let page = StaticPage(self, in: environment, head: DocumentHead(linksStylesheets: false))
    for problem in page.problems {
      guard let diagnostic = problem as? Diagnostic else { throw problem }
      diagnose(diagnostic)
    }
    for node in page.body.descendants { node.removeClientMarks() }
    return HTMLFragment(body: page.body.innerHTML(), head: page.head, title: page.title)
  }

  /// Renders the view once, as a whole document that needs no server.
  ///
  /// ```swift
  /// let html = try Receipt(order: order).renderDocument(title: "Your receipt")
  /// ```
  ///
  /// `title` is for a view that sets none with `navigationTitle`.
  ///
  /// - Throws: The first error that a body threw outside an ``ErrorBoundary``.
  public func renderDocument(
    title: String = "", language: String = "en",
    environment: (inout EnvironmentValues) throws -> Void = { _ in },
    diagnose: (Diagnostic) -> Void = { print($0) }
  ) throws -> String {
    let page = try navigationTitle(title).renderFragment(
      environment: environment, diagnose: diagnose)
    return DocumentShell(language: language, head: "")
      .document(title: page.title, head: page.head, body: page.body)
  }
}

extension HTMLNode {
  /// The attribute that stands for inner HTML stays, since it is written as that content.
  fileprivate func removeClientMarks() {
    for (name, _) in attributes
    where name.hasPrefix(ReservedAttribute.prefix) && name != ReservedAttribute.markup {
      setAttribute(name, to: nil)
    }
  }
}

/// A view as HTML, in the parts that a template of your own puts in different places.
public struct HTMLFragment: Hashable, Sendable {
  /// The view's markup.
  public let body: String
  /// Markup for the document's head: the default stylesheet in a `style` element if the view needs
  /// it, and then what the view adds with `head` and `stylesheet`.
  public let head: String
  /// What the view sets with `navigationTitle`, as plain text. It is empty if there is none.
  public let title: String
}
