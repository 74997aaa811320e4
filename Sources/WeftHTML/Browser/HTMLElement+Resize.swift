import WeftCore

extension HTMLElement {
  /// Runs `action` with the size of the element's content box, once it is laid out and whenever
  /// that changes.
  ///
  /// The browser sends at most ten sizes a second, and always the last.
  public func onResize(perform action: @escaping (Size) throws -> Void) -> Self {
    attributes([.behavior("resize")]).on(.resize, perform: action)
  }
}

extension HTMLEvent<Size> {
  package static var resize: Self {
    Self("weft-resize") { values in
      guard let size = values.first.flatMap(Size.read) else { throw MalformedEvent() }
      return size
    }
  }
}
