extension View {
  /// Sets the page's title while this view is mounted. The one mounted last wins.
  ///
  /// In a column of a `NavigationSplitView` or in a `NavigationStack`, it is also the heading.
  public func navigationTitle(_ titleKey: LocalizedStringKey) -> some View {
    EffectView(self) { $0.setTitle(titleKey.string(in: $0.environment)) }
  }

  /// Sets the page's title to a text that is not translated.
  @inlinable @_disfavoredOverload
  public func navigationTitle(_ title: some StringProtocol) -> some View {
    let title = String(title)
    return EffectView(self) { $0.setTitle(title) }
  }

  /// Adds elements such as `meta` and `link` to the page's head while this view is mounted.
  ///
  /// They follow this view's state, but have no state or handlers of their own.
  @inlinable
  public func head(@ViewBuilder content: () -> some View) -> some View {
    let content = content()
    return EffectView(self) { $0.setHead(content) }
  }

  /// Links a stylesheet while this view is mounted.
  @inlinable
  public func stylesheet(_ url: String) -> some View {
    head { link(.rel("stylesheet"), .href(url)) }
  }
}

extension TreeWriter {
  @usableFromInline
  mutating func setTitle(_ title: String) {
    let shown = environment.isOutOfSight ? nil : title
    resource(HeadEntry.self).update(
      in: environment.documentHead, title: environment.headings?.titlesPage == false ? nil : shown,
      elements: [])
    contribute(shown, to: environment.headings)
  }

  @usableFromInline
  mutating func setHead(_ content: some View) {
    let isServed = environment.documentHead?.linksStylesheets == true
    let elements = renderStatically(content).children.filter { $0.name != nil }.map { element in
      if isServed { element.setAttribute(ReservedAttribute.head, to: "") }
      return element.outerHTML()
    }
    resource(HeadEntry.self).update(in: environment.documentHead, title: nil, elements: elements)
  }
}

extension EnvironmentValues {
  private enum HeadingsKey: EnvironmentKey {
    static var defaultValue: Contributions? { nil }
  }

  private enum OutOfSightKey: EnvironmentKey {
    static let defaultValue = false
  }

  /// Collects the titles in a column that shows one.
  package var headings: Contributions? {
    get { self[HeadingsKey.self] }
    set { self[HeadingsKey.self] = newValue }
  }

  /// Whether the view is in a tab that is not selected, and so has no say in titles and toolbars.
  package var isOutOfSight: Bool {
    get { self[OutOfSightKey.self] }
    set { self[OutOfSightKey.self] = newValue }
  }
}
