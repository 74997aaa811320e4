import Foundation
import Weft

/// A moment, in the browser's language and time zone.
struct Timestamp: View, Equatable {
  let date: Date
  @Environment(\.locale) private var locale
  @Environment(\.timeZone) private var timeZone

  var body: some View {
    let style = Date.FormatStyle(
      date: .abbreviated, time: .shortened, locale: locale, timeZone: timeZone)
    time(.attribute("datetime", date.ISO8601Format())) { style.format(date) }
  }
}
