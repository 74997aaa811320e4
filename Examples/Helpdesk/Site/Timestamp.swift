import Foundation
import Weft

/// A moment, in the browser's language and time zone.
struct Timestamp: View, Equatable {
  let date: Date

  var body: some View {
    Text(date, format: Date.FormatStyle(date: .abbreviated, time: .shortened)).font(.footnote)
      .foregroundStyle(.secondary)
  }
}
