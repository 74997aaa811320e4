extension Double {
  /// Returns the nearest number in `range`, or its lower bound for NaN.
  func limited(to range: ClosedRange<Double>) -> Double {
    isNaN ? range.lowerBound : Swift.min(Swift.max(self, range.lowerBound), range.upperBound)
  }

  /// The number itself, or the largest finite one in place of an infinity.
  var finite: Double {
    limited(to: -Double.greatestFiniteMagnitude...Double.greatestFiniteMagnitude)
  }

  /// Returns the number for markup, with at most this many decimals.
  func markup(decimals: Int = 2) -> String {
    let factor = (0..<decimals).reduce(1.0) { product, _ in product * 10 }
    let rounded = (limited(to: -1e9...1e9) * factor).rounded() / factor
    return rounded == rounded.rounded() ? "\(Int(rounded))" : "\(rounded)"
  }
}

extension Int {
  /// Returns the number of the cell of this width that the integer is in, counted from zero.
  func cell(ofWidth width: Int) -> Int {
    self >= 0 ? self / width : (self + 1) / width - 1
  }
}
