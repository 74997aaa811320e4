extension HTMLAttribute {
  /// A link's destination. A `javascript:` URL is blocked.
  @inlinable
  public static func href(_ url: String) -> Self { Self("href", url: url) }

  /// The address of embedded content. A `javascript:` URL is blocked.
  @inlinable
  public static func src(_ url: String) -> Self { Self("src", url: url) }

  /// An image's text alternative.
  public static func alt(_ text: String) -> Self { Self("alt", text) }

  /// How a link relates to the page.
  public static func rel(_ relation: String) -> Self { Self("rel", relation) }

  /// Where a link opens, such as `_blank`.
  public static func target(_ name: String) -> Self { Self("target", name) }

  /// The value of a `meta` element. A refresh to a `javascript:` URL is blocked.
  public static func content(_ content: String) -> Self { Self("content", content.harmlessRefresh) }

  /// The width in pixels.
  public static func width(_ pixels: Int) -> Self { Self("width", String(pixels)) }

  /// The height in pixels.
  public static func height(_ pixels: Int) -> Self { Self("height", String(pixels)) }
}
