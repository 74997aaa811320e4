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
