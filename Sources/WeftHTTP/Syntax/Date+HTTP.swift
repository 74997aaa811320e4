import WeftFoundation

extension Date {
  private static let weekdays = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]
  private static let months = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
  ]
  private static let calendar = {
    var calendar = Calendar(identifier: .gregorian)
    calendar.timeZone = .gmt
    return calendar
  }()

  /// The date as in `Sun, 06 Nov 1994 08:49:37 GMT` (RFC 9110 §5.6.7). FoundationEssentials has
  /// no such format, and `strftime` would follow the process's locale.
  var httpFormatted: String {
    let parts = Self.calendar.dateComponents(
      [.weekday, .day, .month, .year, .hour, .minute, .second], from: self)
    func padded(_ number: Int) -> String { number < 10 ? "0\(number)" : "\(number)" }
    return """
      \(Self.weekdays[parts.weekday! - 1]), \(padded(parts.day!)) \(Self.months[parts.month! - 1]) \
      \(parts.year!) \(padded(parts.hour!)):\(padded(parts.minute!)):\(padded(parts.second!)) GMT
      """
  }
}
