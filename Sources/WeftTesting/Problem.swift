/// Something that should fail the test, on its way to the ``Caller``.
struct Problem: Error {
  let message: String

  init(_ message: String) {
    self.message = message
  }
}
