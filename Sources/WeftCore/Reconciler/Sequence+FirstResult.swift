extension Sequence {
  // `lazy.compactMap(_:).first` evaluates a hit twice, which is exponential in a recursive search.
  func firstResult<Result>(of transform: (Element) -> Result?) -> Result? {
    for element in self {
      if let result = transform(element) { return result }
    }
    return nil
  }
}
