import WeftFoundation

/// Reads the JSON of a `.xcstrings` file, and checks it.
struct CatalogFile {
  private struct Root: Decodable {
    let sourceLanguage: String
    let strings: [String: Entry]
  }

  private struct Entry: Decodable {
    let localizations: [String: Node]?
  }

  /// A text, or a choice of texts.
  private struct Node: Decodable {
    struct Unit: Decodable {
      let state: String?
      let value: String
    }

    let stringUnit: Unit?
    let variations: [String: [String: Node]]?
    let substitutions: [String: Node]?
    let argNum: Int?

    /// A browser is none of Apple's devices, so it gets the text for all others.
    var forBrowser: Node {
      variations?["device"].flatMap { $0["other"] ?? $0["mac"] }?.forBrowser ?? self
    }

    /// Xcode writes an empty text for what nobody has translated yet.
    var text: String? {
      stringUnit.flatMap { $0.value.isEmpty && $0.state != "translated" ? nil : $0.value }
    }
  }

  private static let categories = ["zero", "one", "two", "few", "many", "other"]

  let sourceLanguage: String
  private(set) var entries: [String: [String: Translation]] = [:]

  init(bytes: [UInt8]) throws(StringCatalog.Problem) {
    let root = try Self.decode(bytes)
    sourceLanguage = LanguageTag(root.sourceLanguage).description
    for (key, entry) in root.strings.sorted(by: { $0.key < $1.key }) {
      var translations: [String: Translation] = [:]
      for (language, node) in entry.localizations ?? [:] {
        translations[LanguageTag(language).description] = try Self.translation(
          node, of: key, in: language)
      }
      try check(translations, of: key)
      entries[key] = translations
    }
  }

  private static func decode(_ bytes: [UInt8]) throws(StringCatalog.Problem) -> Root {
    let decoder = JSONDecoder()
    // An editor leaves a comma after the last entry.
    decoder.allowsJSON5 = true
    func problem(_ context: DecodingError.Context, _ cause: String) -> StringCatalog.Problem {
      let path = context.codingPath.map(\.stringValue)
      let place = path.count > 2 ? ", in \(path.dropFirst(2).joined(separator: "."))" : ""
      return StringCatalog.Problem(key: path.dropFirst().first, cause: cause + place)
    }
    do {
      return try decoder.decode(Root.self, from: Data(bytes))
    } catch DecodingError.keyNotFound(let name, let context) {
      throw problem(context, "“\(name.stringValue)” is missing")
    } catch DecodingError.typeMismatch(_, let context), DecodingError.valueNotFound(_, let context)
    {
      throw problem(context, "a value is of the wrong kind")
    } catch DecodingError.dataCorrupted(let context) {
      let place = decoder.lineOfMistake(in: bytes).map { "near line \($0)" } ?? "at its end"
      throw problem(context, "it is not JSON, \(place)")
    } catch {
      throw StringCatalog.Problem(key: nil, cause: "\(error)")
    }
  }

  private static func translation(_ outer: Node, of key: String, in language: String)
    throws(StringCatalog.Problem) -> Translation?
  {
    func plural(_ node: Node) throws(StringCatalog.Problem) -> Translation.Plural? {
      guard let nodes = node.variations?["plural"] else { return nil }
      if let stray = nodes.keys.sorted().first(where: { !categories.contains($0) }) {
        throw StringCatalog.Problem(
          key: key,
          cause:
            "\(language) has the plural form “\(stray)”, which is none of \(categories.joined(separator: ", "))"
        )
      }
      let forms = nodes.compactMapValues(\.forBrowser.text)
      // Xcode has a place for `other` from the start, which may be empty yet.
      guard nodes["other"] != nil else {
        throw StringCatalog.Problem(key: key, cause: "\(language) lacks the plural form “other”")
      }
      return forms["other"] == nil
        ? nil : Translation.Plural(argument: node.argNum.map { $0 - 1 }, forms: forms)
    }
    let node = outer.forBrowser
    let whole = try plural(node)
    guard let text = whole?.forms["other"] ?? node.text else { return nil }
    var translation = Translation(plainText: text, plural: whole)
    for (name, substitution) in node.substitutions ?? outer.substitutions ?? [:] {
      guard let forms = try plural(substitution) else { return nil }
      translation.substitutions[name] = forms
    }
    return translation
  }

  /// Refuses a translation that asks for a value or a substitution that is not there.
  private func check(_ translations: [String: Translation], of key: String) throws(StringCatalog
    .Problem)
  {
    func arguments(in texts: some Sequence<String>) -> [(position: Int, specifier: String)] {
      texts.flatMap { Translation.parse($0) }.compactMap {
        if case .argument(let position, let specifier) = $0 { (position, specifier) } else { nil }
      }
    }
    let count = arguments(in: [key]).count
    for (language, translation) in translations.sorted(by: { $0.key < $1.key }) {
      for (position, specifier) in arguments(
        in: translation.plural.map { Array($0.forms.values) } ?? [translation.plainText])
      {
        let substitution = specifier.hasPrefix("#") ? String(specifier.dropFirst()) : nil
        if let substitution, translation.substitutions[substitution] == nil {
          throw StringCatalog.Problem(
            key: key,
            cause: "\(language) uses the substitution “\(substitution)”, and does not define it")
        }
        // A key with no values in it may be a name that an iOS app formats by hand.
        let used = substitution.flatMap { translation.substitutions[$0]?.argument } ?? position
        if count > 0, !(0..<count).contains(used) {
          throw StringCatalog.Problem(
            key: key, cause: "\(language) uses value \(used + 1), and the key has only \(count)")
        }
      }
    }
  }
}
