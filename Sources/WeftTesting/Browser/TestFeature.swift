/// Plays the part of one feature of the browser client, such as navigation or an optional module.
protocol TestFeature: AnyObject {
  /// Offered every command. Ignore those of other features.
  func run(_ command: String, arguments: [String], on node: HTMLNode) throws

  /// Called when a frame's patches are applied, before its commands run.
  func frameApplied(_ frame: Frame) throws

  /// Called as an event passes an element on its way up, whether or not the server listens there.
  func event(_ type: String, reached element: HTMLNode)
}

extension TestFeature {
  func run(_ command: String, arguments: [String], on node: HTMLNode) throws {}
  func frameApplied(_ frame: Frame) throws {}
  func event(_ type: String, reached element: HTMLNode) {}
}
