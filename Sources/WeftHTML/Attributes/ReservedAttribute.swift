/// The attributes through which the server talks to the client.
package enum ReservedAttribute {
  static let prefix = "data-weft"
  /// The events that an element listens for.
  package static let triggers = "data-weft-on"
  /// Stands for the element's inner HTML. In a page it is empty and marks content as not ours.
  package static let markup = "data-weft-html"
  /// Set while one of the element's async handlers runs.
  package static let pending = "data-weft-pending"
  /// Marks an element that is no control, but listens in a view that is disabled.
  static let disabled = "data-weft-disabled"
  /// Marks an element whose fields are secret.
  package static let sensitive = "data-weft-sensitive"
  /// Marks the children of `head` that views contribute.
  package static let head = "data-weft-head"
}
