extension View {
  /// Translates this view with `catalog`, for an app in which only some pages are translated.
  ///
  /// While the view shows, the whole page has its language and its direction.
  public func stringCatalog(_ catalog: StringCatalog) -> some View {
    EffectView(self) { $0.declareLanguage() }.environment(\.stringCatalog, catalog)
  }
}

extension TreeWriter {
  /// Gives the page's `html` element and the client's notices the language of this place.
  package mutating func declareLanguage() {
    LanguageDeclaration().write(into: &self)
  }
}

/// It is a view of its own, so that a catalog changes no stable path in the view around it.
private struct LanguageDeclaration: BuiltInView {
  static var pathStep: String { "Language" }

  var body: some View {
    EffectView(EmptyView()) { writer in
      writer.resource(PageLanguage.self).update(in: writer.environment)
      writer.setHead(NoticeTexts())
    }
  }
}

/// One view's say in the language of its page.
final class PageLanguage: ViewResource {
  static let module = "language"

  /// What the page had before, and what it goes back to.
  private var outer: (language: String?, appLanguage: String)?
  private var head: DocumentHead?
  private weak var bridge: BrowserBridge?

  func update(in environment: EnvironmentValues) {
    head = environment.documentHead
    bridge = environment.bridge
    outer = outer ?? (head?.language, environment.appLanguage)
    show(environment.language)
  }

  func release() {
    show(outer?.language)
  }

  private func show(_ language: String?) {
    guard let head, let fallback = outer?.appLanguage else { return }
    let before = exchange(&head.language, with: language) ?? fallback
    let now = language ?? fallback
    // First paint has the language in its markup.
    guard before != now, bridge?.tree?.isStarted == true else { return }
    bridge?.send(
      "setLanguage", [now, LanguageTag(now).isRightToLeft ? "rtl" : ""], in: Self.module)
  }
}

/// The texts of the client's notices in the page's language, as the `meta` elements that it looks for.
private struct NoticeTexts: View {
  private static var notices: KeyValuePairs<String, LocalizedStringKey> {
    [
      "error": "Something went wrong. Please try again.",
      "offline": "Reconnecting…",
      "reload": "This page has lost its connection. Reload it to carry on.",
      "refused": "That was not sent, as you were offline. Please try again.",
      "too-large": "That is too much text to send.",
      "not-saved": "Your last action may not have been saved.",
      "changed": "This changed just as you chose it. Please check it and try again.",
    ]
  }

  @Environment(\.self) private var environment

  var body: some View {
    let translated = Self.notices.map { (kind: $0, text: environment.own($1), original: $1.plain) }
      .filter { $0.text != $0.original }
    ForEach(translated, id: \.kind) { meta(.name("weft-\($0.kind)"), .content($0.text)) }
  }
}
