import Synchronization
import WeftFoundation

/// The translations of an app, as Xcode keeps them in a `.xcstrings` file.
///
/// ```swift
/// func startUp(_ environment: inout AppEnvironment) throws {
///   environment.stringCatalog = try StringCatalog(bytes: PackageResources.Localizable_xcstrings)
/// }
/// ```
public final class StringCatalog: Equatable, Sendable {
  /// What is wrong with a catalog.
  public struct Problem: Error, CustomStringConvertible {
    /// The key whose entry is at fault, if the fault is in an entry.
    public let key: String?
    let cause: String

    /// The key and the cause.
    public var description: String {
      "The string catalog cannot be used\(key.map { " at the key \($0.debugDescription)" } ?? ""): \(cause)."
    }
  }

  /// The language that the keys are written in, such as `en`.
  public let sourceLanguage: String
  /// The languages that have translations, with the source language first.
  public let languages: [String]
  /// The translations by key and language.
  private let entries: [String: [String: Translation]]
  /// The keys that have values in them, by their ``shape(of:)``.
  private let keysByShape: [String: String]
  private let fallbacks = Mutex<[String: [String]]>([:])

  /// Reads the content of a catalog.
  public init(bytes: some Collection<UInt8>) throws(Problem) {
    let file = try CatalogFile(bytes: Array(bytes))
    sourceLanguage = file.sourceLanguage
    entries = file.entries
    languages =
      [sourceLanguage] + Set(entries.values.flatMap(\.keys)).subtracting([sourceLanguage]).sorted()
    keysByShape = Dictionary(
      entries.keys.filter { $0.contains("%") }.map { (Self.shape(of: $0), $0) },
      uniquingKeysWith: min)
  }

  /// Reads the catalog at `path`.
  public convenience init(contentsOfFile path: String) throws {
    try self.init(bytes: Data(contentsOf: URL(filePath: path)))
  }

  /// Whether both are the same object.
  public static func == (lhs: StringCatalog, rhs: StringCatalog) -> Bool { lhs === rhs }

  /// Returns a key with `%@` for every value, so that `%d` and `%lld` find each other.
  package static func shape(of key: String) -> String {
    Translation.parse(key).map {
      if case .text(let text) = $0 { text.replacing("%", with: "%%") } else { "%@" }
    }.joined()
  }

  /// Returns the languages that lack a translation of a key.
  package func languages(lacking key: String) -> [String] {
    languages.dropFirst().filter { language in
      !search(for: language).dropLast().contains { entries[key]?[$0] != nil }
    }
    .filter { LanguageTag($0).language != LanguageTag(sourceLanguage).language }
  }

  /// Returns whether the catalog has a language that the speakers of a locale read.
  func hasLanguage(of locale: String) -> Bool { search(for: locale).count > 1 }

  func language(for locale: Locale) -> String { search(for: locale.identifier)[0] }

  func translation(of key: String, for locale: Locale) -> (Translation, language: String)? {
    guard
      let entry = entries[key]
        ?? (key.contains("%") ? keysByShape[Self.shape(of: key)].flatMap { entries[$0] } : nil)
    else { return nil }
    for language in search(for: locale.identifier) {
      if let translation = entry[language] { return (translation, language) }
    }
    return nil
  }

  /// Returns the languages to look in, best first. The source language is always the last.
  private func search(for tag: String) -> [String] {
    fallbacks.withLock { known in
      let order = known[tag] ?? LanguageTag(tag).ranking(languages) + [sourceLanguage]
      known[tag] = order
      return order
    }
  }
}

extension EnvironmentValues {
  /// The app's translations. With none, every text shows as it is written.
  public var stringCatalog: StringCatalog? {
    get { self[ofType: StringCatalog.self] }
    set { self[ofType: StringCatalog.self] = newValue }
  }
}
