extension ValueDecoder {
  /// One attempt to make a saved value fit.
  final class Repair {
    /// Whether properties that do not decode are replaced, as well as those that are missing.
    let forgives: Bool
    let empties = EmptyValues()
    /// Such as `Todo.priority`.
    var emptied: Set<String> = []

    init(forgives: Bool) {
      self.forgives = forgives
    }
  }

  /// What has become of the properties of one struct, object or enum under repair.
  final class Tally {
    let type: Any.Type
    var (hasKept, hasEmptied) = (false, false)

    init(of type: Any.Type) {
      self.type = type
    }
  }
}
