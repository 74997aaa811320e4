import WeftFoundation

// Each of these is nil unless the type holds the saved number without loss. A `Decimal` is saved as
// a string, and so is an integer beyond `Int` and a number that is not finite.
extension SavedValue {
  var double: Double? {
    switch self {
    case .integer(let number): return Double(exactly: number)
    case .double(let number): return number
    case .string(let text):
      guard let number = Double(text) else { return nil }
      return text == "\(number)" || Self.double(number).decimal?.description == text ? number : nil
    default: return nil
    }
  }

  var float: Float? {
    guard let double else { return nil }
    let float = Float(double)
    return Double(float) == double || "\(float)" == "\(double)" ? float : nil
  }

  var decimal: Decimal? {
    switch self {
    case .integer(let number): return Decimal(number)
    // The shortest text that gives the number again is what a person meant by it.
    case .double(let number):
      return Decimal(string: "\(number)").flatMap { Double($0.description) == number ? $0 : nil }
    case .string("NaN"): return .nan
    case .string(let text): return Decimal(string: text).flatMap { "\($0)" == text ? $0 : nil }
    default: return nil
    }
  }
}

extension FixedWidthInteger {
  static func read(_ value: SavedValue) -> Any? {
    let number: Self? =
      switch value {
      case .integer(let number): Self(exactly: number)
      case .double(let number): Self(exactly: number)
      case .string(let text): Self(text).flatMap { "\($0)" == text ? $0 : nil }
      default: nil
      }
    return number.map { $0 }
  }
}
