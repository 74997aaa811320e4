extension String {
  /// Without the characters that could steer a terminal or reorder a line. Tabs and line feeds stay.
  package var printable: String {
    let scalars = unicodeScalars.map { scalar -> Unicode.Scalar in
      let isControl = scalar.properties.generalCategory == .control
      let isOverride =
        ("\u{202A}"..."\u{202E}").contains(scalar) || ("\u{2066}"..."\u{2069}").contains(scalar)
      return (isControl && scalar != "\n" && scalar != "\t") || isOverride ? "\u{FFFD}" : scalar
    }
    return String(UnicodeScalarView(scalars))
  }

  /// The same on one line.
  package var printableLine: String {
    String(UnicodeScalarView(printable.unicodeScalars.map { $0 < " " ? "\u{FFFD}" : $0 }))
  }
}
