extension BuiltInStylesheet {
  /// The stylesheet with the root's variables on each island's element, and with rules for the body
  /// matching nothing. An island so takes its size, colours and font from the host.
  var islandText: String {
    let island = "[data-weft-island]"
    return text.replacing(":root", with: island)
      .replacing(#/([(,{}])body(?=[),:{>])/#) { "\($0.1):not(*)" }
      + ":where(\(island)){color-scheme:inherit;line-height:1.5}"
  }
}
