/// Thrown in place of content that nests deeper than ``Reconciler/maximumDepth``.
struct DepthLimitError: Error, CustomStringConvertible {
  let view: String

  var description: String {
    "\(view) is nested more than \(Reconciler.maximumDepth) views and elements deep. "
      + "End its recursion sooner, or show the deeper levels on demand."
  }
}
