import WeftCore

/// An `id` that nothing else on the page has, and that the view keeps. Pages that go through the
/// same steps get the same ids, so logs and first paints compare equal. A restored page has not gone
/// through the same steps, so the client's rebuild knows these ids by their form, and ignores them.
@propertyWrapper
package struct UniqueID: DynamicProperty {
  private final class Storage {
    var id: String?
  }

  @State private var storage = Storage()
  @Environment(\.documentHead) private var document

  package init() {}

  package var wrappedValue: String {
    let id = storage.id ?? document?.makeID() ?? "weft-0"
    storage.id = id
    return id
  }
}
