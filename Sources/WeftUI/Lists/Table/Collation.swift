#if canImport(_FoundationICU)
  import WeftFoundation
  internal import _FoundationICU

  /// Returns a test of whether one of `texts` comes before another, by their positions.
  ///
  /// Foundation's `compare` takes forty times as long on Linux, so this asks its ICU for sort keys.
  func collation(of texts: [String], in locale: Locale) -> (Int, Int) -> Bool {
    var status = U_ZERO_ERROR
    guard let collator = swift_ucol_open(locale.identifier, &status) else {
      return { texts[$0] < texts[$1] }
    }
    defer { swift_ucol_close(collator) }
    swift_ucol_setAttribute(collator, UCOL_NUMERIC_COLLATION, UCOL_ON, &status)
    // Accents count, and letter case does not.
    swift_ucol_setAttribute(collator, UCOL_STRENGTH, UCOL_SECONDARY, &status)
    let keys = texts.map { text in
      let units = Array(text.utf16)
      let size = swift_ucol_getSortKey(collator, units, Int32(units.count), nil, 0)
      var key = [UInt8](repeating: 0, count: Int(size))
      swift_ucol_getSortKey(collator, units, Int32(units.count), &key, size)
      return key
    }
    return { keys[$0].lexicographicallyPrecedes(keys[$1]) }
  }
#else
  import Foundation

  /// Returns a test of whether one of `texts` comes before another, by their positions.
  func collation(of texts: [String], in locale: Locale) -> (Int, Int) -> Bool {
    {
      texts[$0].compare(texts[$1], options: [.numeric, .caseInsensitive], locale: locale)
        == .orderedAscending
    }
  }
#endif
