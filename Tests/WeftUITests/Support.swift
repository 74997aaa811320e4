import WeftTesting

extension TestPage {
  func texts(_ query: TestQuery) throws -> [String] { try findAll(query).map(\.text) }

  /// The text of the page's `output`, in which a test's view shows its state.
  var output: String { get throws { try find("output").text } }
}

/// Returns the diagnostics and errors of a view.
func complaints(@ViewBuilder about content: () -> some View) -> String {
  let scheduler = TestScheduler()
  var text = ""
  let reconciler = scheduler.run {
    Reconciler(content(), renderer: TestRenderer(), scheduler: scheduler) { text += "\($0)" }
  }
  scheduler.run {
    reconciler.start()
    reconciler.flush()
    reconciler.stop()
  }
  return text
}
