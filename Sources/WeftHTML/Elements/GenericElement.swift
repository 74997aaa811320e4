/// An element of any name, such as a web component or MathML: `element("mi") { "x" }`.
///
/// A name that is not valid is reported, and a `span` takes its place.
public func element<Content: View>(
  _ name: String, _ attributes: HTMLAttribute...,
  @ViewBuilder content: () -> Content = { EmptyView() }
) -> HTMLElement<Content> {
  // Nothing can end `plaintext`, and no text can be escaped in `xmp`.
  let lowercased = name.lowercased()
  guard name.isMarkupName, !name.contains(":"), lowercased != "plaintext", lowercased != "xmp"
  else {
    return HTMLElement("span", attributes + [.refused(name)], content: content())
  }
  return HTMLElement(name, attributes, content: content())
}

extension String {
  /// Whether this can be an element's or attribute's name both in markup and in DOM calls.
  package var isMarkupName: Bool {
    func isLetter(_ byte: UInt8) -> Bool { (0x61...0x7A).contains(byte | 0x20) }
    func isAllowed(_ byte: UInt8) -> Bool {
      switch Unicode.Scalar(byte) {
      case "0"..."9", "-", "_", ":", ".": true
      default: isLetter(byte)
      }
    }
    var name = self
    return name.withUTF8 { $0.first.map(isLetter) == true && $0.allSatisfy(isAllowed) }
  }
}
