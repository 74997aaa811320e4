/// A view's read of one part of some state, such as the property that a binding leads to.
///
/// When the state is set, the part is read again, and the view renders only if it has changed.
class PartRead {
  let source: Source
  /// What the read was made through, by which a repeat of it is known.
  let route: AnyObject?
  /// The version of the source that the part is known to be right for.
  @exclusivity(unchecked) var version: UInt32

  init(of source: Source, through route: AnyObject?) {
    self.source = source
    self.route = route
    version = source.version
  }

  /// Reads the part again, and returns whether it is the same.
  func holds() -> Bool { false }
}

final class TypedPartRead<Part>: PartRead {
  let part: Part
  private let isStill: (Part) -> Bool

  init(
    _ part: Part, of source: Source, through route: AnyObject?, isStill: @escaping (Part) -> Bool
  ) {
    self.part = part
    self.isStill = isStill
    super.init(of: source, through: route)
  }

  override func holds() -> Bool { isStill(part) }
}

extension ViewNode {
  /// Returns the first source of which the view has read a part that has changed since.
  ///
  /// The reads are repeated in their order, since a later one may be valid only if the earlier hold.
  final func sourceOfChangedPart() -> Source? {
    for read in extras?.partReads ?? [] where read.version != read.source.version {
      guard read.holds() else { return read.source }
      read.version = read.source.version
    }
    return nil
  }
}
