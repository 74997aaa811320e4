import Foundation

/// A table as RFC 4180 has it, for a spreadsheet to open.
struct CSV {
  enum Cell {
    case number(Int)
    case date(Date)
    case text(String)
  }

  private static let dateStyle = Date.ISO8601FormatStyle(dateTimeSeparator: .space)
    .year().month().day().time(includingFractionalSeconds: false)

  private(set) var bytes: [UInt8] = []

  /// Starts a part of a file that follows another.
  init() {}

  /// Starts a file. Its byte-order mark tells Excel that it is UTF-8.
  init(header: [String]) {
    bytes = Array("\u{FEFF}".utf8)
    append(header.map(Cell.text))
  }

  mutating func append(_ row: [Cell]) {
    bytes += (row.map(Self.field).joined(separator: ",") + "\r\n").utf8
  }

  private static func field(for cell: Cell) -> String {
    switch cell {
    case .number(let number): return String(number)
    case .date(let date): return dateStyle.format(date)
    case .text(let text):
      // Quotes only delimit a field. It takes an apostrophe to make a spreadsheet leave it alone.
      let mark = text.isReinterpretedBySpreadsheets ? "'" : ""
      // By bytes, since a quote with an accent on it is another `Character`, yet ends a field.
      let parts = text.utf8.split(separator: UInt8(ascii: "\""), omittingEmptySubsequences: false)
      let escaped = parts.map { String(Substring($0)) }.joined(separator: "\"\"")
      return "\"\(mark)\(escaped)\""
    }
  }
}
