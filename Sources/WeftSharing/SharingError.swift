/// A shared value that could not be passed on. The rest carry on.
struct SharingError: Error, CustomStringConvertible {
  let description: String

  init(skipping what: String, because cause: any Error) {
    description =
      "Skipped \(what), as it does not encode or decode. Nodes of different versions need "
      + "types that read each other's values. \(cause)"
  }
}
