import WeftFoundation

/// A language with any script and region, such as `zh-Hant-TW`, in whatever spelling.
package struct LanguageTag: CustomStringConvertible {
  private static let rightToLeft: Set = [
    "ar", "ckb", "dv", "fa", "he", "ks", "ps", "sd", "syr", "ug", "ur", "yi",
  ]

  package let language: String
  private let script: String?
  private let region: String?

  package init(_ text: String) {
    let parts = text.prefix { $0 != "@" }.split { !$0.isASCII || !$0.isLetter && !$0.isNumber }
    let details = parts.dropFirst().prefix { $0.count > 1 }
    let name = parts.first?.lowercased() ?? ""
    language = name == "no" ? "nb" : name
    script = details.first { $0.count == 4 }.map {
      $0.prefix(1).uppercased() + $0.dropFirst().lowercased()
    }
    region = details.first { $0.count < 4 }?.uppercased()
  }

  package var description: String {
    [language, script, region].compactMap(\.self).joined(separator: "-")
  }

  package var isRightToLeft: Bool {
    script.map { $0 == "Arab" || $0 == "Hebr" } ?? Self.rightToLeft.contains(language)
  }

  /// Browsers name Chinese by its region, and catalogs by its script.
  private var likelyScript: String? {
    script ?? (language != "zh" ? nil : ["TW", "HK", "MO"].contains(region) ? "Hant" : "Hans")
  }

  /// Returns those of `tags` that this tag's speakers read: the same region, then none, then others.
  func ranking(_ tags: [String]) -> [String] {
    let readable = tags.filter {
      let other = LanguageTag($0)
      return other.language == language
        && (other.likelyScript == likelyScript || other.likelyScript == nil || likelyScript == nil)
    }
    func rank(_ tag: String) -> Int { LanguageTag(tag).region.map { $0 == region ? 0 : 2 } ?? 1 }
    return readable.sorted { rank($0) < rank($1) }
  }
}
