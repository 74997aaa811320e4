/// A view that goes by another type's name in stable paths and in the inspector.
package protocol RenamedView {
  static var namesake: Any.Type { get }
}

extension View {
  /// Gives the body of a ``StandardView`` a node, under that view's name.
  ///
  /// Paths count conditions and lists among their siblings. Without a node, those of the built-in
  /// view would renumber the author's, and adding it to a page would cost them their saved state.
  package func node<Owner>(named owner: Owner.Type) -> some View {
    NamedNode<Owner, Self>(body: self)
  }
}

private struct NamedNode<Owner, Body: View>: View, RenamedView {
  static var namesake: Any.Type { Owner.self }

  let body: Body
}
