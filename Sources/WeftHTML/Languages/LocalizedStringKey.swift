#if canImport(FoundationEssentials)
  import FoundationEssentials
  import FoundationInternationalization
#else
  import Foundation
#endif

/// A text that is looked up in the app's ``StringCatalog``. String literals in `Text`, `Button` and the
/// other controls are of this type. Without a translation, it shows as it is written.
public struct LocalizedStringKey: Equatable, Sendable, ExpressibleByStringInterpolation {
  package enum Source: Sendable {
    case verbatim, app
    /// One of Weft's own texts, which has translations of its own.
    case weft
  }

  /// A value that is interpolated, and the bytes of ``text`` that show it.
  struct Argument: Equatable, Sendable {
    enum Value: Equatable, Sendable {
      case text
      case integer(Int)
      case real(Double)
      case deferred(Deferred)
    }

    let range: Range<Int>
    let value: Value
  }

  struct Deferred: Equatable, Sendable {
    let text: any DeferredText

    static func == (lhs: Self, rhs: Self) -> Bool { lhs.text.equals(rhs.text) }
  }

  /// A part of the text as it shows, with the interpolated value that it stands for if that is deferred.
  package typealias Piece = (string: String, source: (any DeferredText)?)

  /// The text as it is written, without the values that depend on the environment.
  package private(set) var text = ""
  private var arguments: [Argument] = []
  private var source = Source.app

  /// Creates a key from a string that is not a literal.
  public init(_ key: String) {
    text = key
  }

  /// Creates a key from a literal.
  public init(stringLiteral key: String) {
    text = key
  }

  /// Creates a key from a literal with values in it.
  public init(stringInterpolation: StringInterpolation) {
    text = stringInterpolation.text
    arguments = stringInterpolation.arguments
  }

  package init(verbatim text: some StringProtocol) {
    self.text = String(text)
    source = .verbatim
  }

  package init(showing value: some DeferredText) {
    arguments = [Argument(range: 0..<0, value: .deferred(Deferred(text: value)))]
    source = .verbatim
  }

  /// Marks one of Weft's own texts.
  package static func own(_ key: Self) -> Self {
    var key = key
    key.source = .weft
    return key
  }

  package var isEmpty: Bool { text.isEmpty && arguments.isEmpty }

  package var hasDeferredValues: Bool {
    arguments.contains { if case .deferred = $0.value { true } else { false } }
  }

  /// The text in no particular language, with English formats.
  package var plain: String { hasDeferredValues ? string(in: EnvironmentValues()) : text }

  /// Returns the text as a visitor reads it.
  package func string(in environment: EnvironmentValues) -> String {
    let isAsWritten = source == .verbatim || source == .app && environment.stringCatalog == nil
    return isAsWritten && !hasDeferredValues
      ? text : pieces(in: environment).map { $0.string }.joined()
  }

  package func pieces(in environment: EnvironmentValues) -> [Piece] {
    guard let (translation, language) = translation(in: environment) else {
      return zip(literals, arguments.map(Optional.some) + [nil]).flatMap {
        literal, argument -> [Piece] in
        [(literal, nil)]
          + (argument.map { [piece(for: $0, in: environment, specifier: nil)] } ?? [])
      }
    }
    guard !arguments.isEmpty else { return [(translation.plainText, nil)] }
    let numbers = arguments.map { argument -> String? in
      switch argument.value {
      case .integer(let number): String(number)
      case .real: slice(argument.range)
      case .deferred(let value): value.text.pluralNumber
      case .text: nil
      }
    }
    return translation.parts(for: numbers, in: language).map { part in
      switch part {
      case .text(let text): (text, nil)
      case .argument(let index, let specifier):
        arguments.indices.contains(index)
          ? piece(for: arguments[index], in: environment, specifier: specifier) : ("", nil)
      }
    }
  }

  private func translation(in environment: EnvironmentValues) -> (Translation, language: String)? {
    guard source != .verbatim else { return nil }
    let catalog = environment.stringCatalog
    guard catalog != nil || source == .weft && environment.appLanguage != "en" else { return nil }
    let key = arguments.isEmpty ? text : catalogKey
    if let found = catalog?.translation(of: key, for: environment.locale) { return found }
    guard source == .weft else { return nil }
    return OwnTranslations.translation(of: key, into: environment.language).map {
      ($0, environment.language)
    }
  }

  /// The key as Xcode writes it into a catalog, such as `%lld items`.
  private var catalogKey: String {
    zip(literals, arguments.map(Optional.some) + [nil]).map { literal, argument in
      let specifier =
        switch argument?.value {
        case nil: ""
        case .integer: "%lld"
        case .real: "%lf"
        case .text, .deferred: "%@"
        }
      return literal.replacing("%", with: "%%") + specifier
    }.joined()
  }

  /// The texts before, between and after the arguments.
  private var literals: [String] {
    let starts = [0] + arguments.map(\.range.upperBound)
    let ends = arguments.map(\.range.lowerBound) + [text.utf8.count]
    return zip(starts, ends).map { slice($0..<$1) }
  }

  private func slice(_ range: Range<Int>) -> String {
    String(decoding: text.utf8.dropFirst(range.lowerBound).prefix(range.count), as: UTF8.self)
  }

  /// A number has the locale's form only in a translation, which gives it a `specifier`.
  private func piece(for argument: Argument, in environment: EnvironmentValues, specifier: String?)
    -> Piece
  {
    switch argument.value {
    case .deferred(let value): return (value.text.string(in: environment), value.text)
    case .integer(let number) where specifier != nil:
      return (number.formatted(.number.locale(environment.locale)), nil)
    case .real(let number) where specifier != nil:
      let written = slice(argument.range).drop { $0 != "." }.dropFirst().prefix(while: \.isNumber)
      let digits = specifier.flatMap(Translation.precision) ?? written.count
      return (
        number.formatted(.number.precision(.fractionLength(digits)).locale(environment.locale)), nil
      )
    default: return (slice(argument.range), nil)
    }
  }

  /// Collects the literals and the values of a key.
  public struct StringInterpolation: StringInterpolationProtocol {
    fileprivate var text = ""
    fileprivate var arguments: [Argument] = []

    /// Starts with nothing.
    public init(literalCapacity: Int, interpolationCount: Int) {
      arguments.reserveCapacity(interpolationCount)
    }

    /// Adds a part of the literal.
    public mutating func appendLiteral(_ literal: String) { text += literal }

    /// Adds a string, which a catalog knows as `%@`.
    public mutating func appendInterpolation(_ string: String) { add(string, as: .text) }

    /// Adds a whole number, which a catalog knows as `%lld` and chooses plurals by.
    public mutating func appendInterpolation(_ number: some BinaryInteger) {
      add(String(number), as: Int(exactly: number).map { .integer($0) } ?? .text)
    }

    /// Adds a number, which a catalog knows as `%lf`.
    public mutating func appendInterpolation(_ number: some BinaryFloatingPoint) {
      add("\(number)", as: .real(Double(number)))
    }

    /// Adds a number with the decimals that a specifier such as `%.2f` gives.
    public mutating func appendInterpolation(_ number: some BinaryFloatingPoint, specifier: String)
    {
      let style = FloatingPointFormatStyle<Double>(locale: Locale(identifier: "en_US_POSIX"))
        .grouping(.never)
      let digits = Translation.precision(of: specifier) ?? 6
      add(
        style.precision(.fractionLength(digits)).format(Double(number)), as: .real(Double(number)))
    }

    /// Adds any other value as a string would show it.
    public mutating func appendInterpolation<Value>(_ value: Value) {
      add(String(describing: value), as: .text)
    }

    /// Adds an optional value, or `default` if it is nil.
    public mutating func appendInterpolation<Value>(
      _ value: Value?, default: @autoclosure () -> some StringProtocol
    ) {
      add(value.map { String(describing: $0) } ?? String(`default`()), as: .text)
    }

    /// Adds a value in a format, for the visitor's locale and time zone.
    public mutating func appendInterpolation<Style: FormatStyle & Sendable>(
      _ value: Style.FormatInput, format: Style
    )
    where Style.FormatInput: Equatable & Sendable, Style.FormatOutput == String {
      append(FormattedText(value, style: format))
    }

    /// Exists to give a clear warning.
    @available(*, deprecated, message: "this is an HTML tag; no variable of this name is in scope")
    public mutating func appendInterpolation(_ tag: HTMLTag) { appendLiteral(tag.name) }

    /// Exists to give a clear warning.
    @available(*, deprecated, message: "this is an HTML tag; no variable of this name is in scope")
    public mutating func appendInterpolation(_ tag: HTMLVoidTag) { appendLiteral(tag.name) }

    package mutating func append(_ value: some DeferredText) {
      add("", as: .deferred(Deferred(text: value)))
    }

    private mutating func add(_ shown: String, as value: Argument.Value) {
      let start = text.utf8.count
      text += shown
      arguments.append(Argument(range: start..<text.utf8.count, value: value))
    }
  }
}

/// Translates a text for use as a `String`, as in an attribute or a message to another service.
///
/// ```swift
/// @Environment(\.localize) private var localize
/// …
/// input(.placeholder(localize("Your name")))
/// ```
public struct LocalizeAction {
  fileprivate let environment: EnvironmentValues

  /// Returns the text in the visitor's language.
  public func callAsFunction(_ key: LocalizedStringKey) -> String { key.string(in: environment) }
}

extension EnvironmentValues {
  /// Translates a text for use as a `String`.
  public var localize: LocalizeAction { LocalizeAction(environment: self) }

  /// Returns one of Weft's own texts in the visitor's language.
  package func own(_ key: LocalizedStringKey) -> String {
    LocalizedStringKey.own(key).string(in: self)
  }
}
