import WeftLibC

#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// Chooses round numbers for an axis: the multiples of 1, 2 or 5 times a power of ten.
struct NumberTicks {
  let step: Double

  /// Chooses a step that cuts `range` into about `count` parts.
  init(covering range: ClosedRange<Double>, count: Int, areWhole: Bool) {
    let rough = ((range.upperBound / 2 - range.lowerBound / 2) / Double(count) * 2).finite
    let power = pow(10, log10(rough).rounded(.down))
    let factor: Double =
      switch rough / power {
      case ..<1.5: 1
      case ..<3: 2
      case ..<7: 5
      default: 10
      }
    let step = (factor * power).isFinite ? factor * power : power
    self.step = areWhole ? max(step, 1) : step
  }

  /// Returns `range` with each end moved out to a tick.
  func rounding(_ range: ClosedRange<Double>) -> ClosedRange<Double> {
    let lower = ((range.lowerBound / step + 1e-9).rounded(.down) * step).finite
    let upper = ((range.upperBound / step - 1e-9).rounded(.up) * step).finite
    return min(lower, range.lowerBound)...max(upper, range.upperBound)
  }

  /// Returns the ticks in `range`. With `mayBeYears`, four digits are written with no separator.
  func ticks(in range: ClosedRange<Double>, formats: Formats, mayBeYears: Bool) -> [Tick] {
    let format = format(
      upTo: max(abs(range.lowerBound), abs(range.upperBound)), formats, mayBeYears: mayBeYears)
    let first = Int((range.lowerBound / step - 1e-9).rounded(.up))
    let last = Int((range.upperBound / step + 1e-9).rounded(.down))
    return stride(from: first, through: last, by: 1).map { ordinal in
      let number = Double(ordinal) * step
      let label = (ordinal == 0 ? formats.number : format).format(number)
      return Tick(number: number, value: .number(number), label: label, ordinal: ordinal)
    }
  }

  private func format(upTo largest: Double, _ formats: Formats, mayBeYears: Bool)
    -> FloatingPointFormatStyle<Double>
  {
    let digits = Int(log10(largest / step).limited(to: 0...14)) + 2
    let format = formats.number.precision(.significantDigits(1...digits))
    if largest >= 1e15 || largest < 1e-5 { return format.notation(.scientific) }
    if largest >= 10_000, digits <= 4 { return format.notation(.compactName) }
    return mayBeYears && largest < 3000 ? format.grouping(.never) : format
  }
}
