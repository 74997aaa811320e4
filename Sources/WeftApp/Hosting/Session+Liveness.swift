extension Session {
  /// Whether first paint is all there is to the page, so that it needs no client. Ask before it
  /// connects.
  ///
  /// Every page can navigate, but without a client its links work just as well.
  package var isInert: Bool {
    !tree.canChange && bridge.modules.isEmpty
      && tree.pageHandlers.events.allSatisfy { $0 == Navigator.event }
  }
}
