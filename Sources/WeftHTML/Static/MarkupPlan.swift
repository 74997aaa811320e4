/// The markup of a shape, as far as all of its instances have it in common.
package final class MarkupPlan: Sendable {
  package enum Step: Sendable {
    case open(Tag)
    /// A text, by the index of its value.
    case text(Int)
    case slot(Int)
    case close
  }

  /// An element's start tag.
  package final class Tag: Sendable {
    package let name: String
    package let lowercasedName: String
    /// The element's position among the shape's nodes.
    package let node: Int
    /// The indices of the attributes' values.
    package let values: Range<Int>
    package let attributes: [String]
    package let end: [UInt8]
    /// Whether the element may be void, or change how a parser reads what is in it.
    package let isSpecial: Bool
    /// The start tag of an element that has the shape's usual values.
    package let usual: WrittenTag
    private let triggers: String?

    fileprivate init(
      _ name: String, node: Int, attributes: [String], firstValue: Int, triggers: [Trigger],
      in shape: Subtree.Shape
    ) {
      self.name = name
      self.node = node
      self.attributes = attributes
      self.triggers = Trigger.attributeValue(of: triggers)
      lowercasedName = name.lowercased()
      values = firstValue..<firstValue + attributes.count
      end = Array("</\(name)>".utf8)
      isSpecial = ParserContext.isSpecial(lowercasedName)
      usual = WrittenTag(name, attributes: attributes, triggers: self.triggers) {
        shape.usualValues[firstValue + $0]
      }
    }

    /// Writes the start tag with other values, which `value` gives by their attributes' positions.
    package func written(with value: (Int) -> String?) -> WrittenTag {
      WrittenTag(name, attributes: attributes, triggers: triggers, value: value)
    }
  }

  /// The start tag of a live element, and what else its attributes say.
  package struct WrittenTag: Sendable {
    package private(set) var bytes: [UInt8] = []
    /// Where its links and pictures lead, and its raw markup.
    package private(set) var references = ""
    package private(set) var innerMarkup: String?
    package private(set) var value = ""

    fileprivate init(
      _ name: String, attributes: [String], triggers: String?, value: (Int) -> String?
    ) {
      bytes.reserveCapacity(128)
      bytes.append(UInt8(ascii: "<"))
      bytes.append(text: name)
      for (index, name) in attributes.enumerated() {
        guard let value = value(index) else { continue }
        let isMarkup = name == ReservedAttribute.markup
        if isMarkup || name == "href" || name == "src" { references += value }
        if name == "value" { self.value = value }
        if isMarkup { innerMarkup = value } else { bytes.append(attribute: name, value: value) }
      }
      if let triggers { bytes.append(attribute: ReservedAttribute.triggers, value: triggers) }
      if innerMarkup != nil { bytes.append(attribute: ReservedAttribute.markup, value: "") }
      bytes.append(UInt8(ascii: ">"))
    }
  }

  package let steps: [Step]

  package static func of(_ shape: Subtree.Shape) -> MarkupPlan {
    let made = shape.markup.load() ?? shape.markup.storeIfNil(AnyMarkup(MarkupPlan(shape)))
    return unsafeDowncast(made.value as AnyObject, to: MarkupPlan.self)
  }

  private init(_ shape: Subtree.Shape) {
    var steps: [Step] = []
    var counts = (nodes: 0, values: 0, slots: 0)
    var parts = shape.parts[...]
    while let part = parts.popFirst() {
      switch part {
      case .open(let name):
        var attributes: [String] = []
        while case .attribute(let name) = parts.first {
          attributes.append(name)
          parts.removeFirst()
        }
        let triggers = if case .triggers(let all) = parts.first { all } else { [Trigger]() }
        steps.append(
          .open(
            Tag(
              name, node: counts.nodes, attributes: attributes, firstValue: counts.values,
              triggers: triggers, in: shape)))
        counts.nodes += 1
        counts.values += attributes.count
      case .text:
        steps.append(.text(counts.values))
        counts.nodes += 1
        counts.values += 1
      case .slot:
        steps.append(.slot(counts.slots))
        counts.slots += 1
      case .close: steps.append(.close)
      case .attribute, .triggers: break
      }
    }
    self.steps = steps
  }
}

extension [UInt8] {
  package mutating func append(text: String) {
    var text = text
    text.withUTF8 { append(contentsOf: $0) }
  }

  mutating func append(attribute name: String, value: String) {
    append(UInt8(ascii: " "))
    append(text: name)
    append(text: "=\"")
    append(escaping: value, inAttribute: true)
    append(UInt8(ascii: "\""))
  }

  /// Adds a text so that an HTML parser reads back the same.
  package mutating func append(escaping text: String, inAttribute: Bool = false) {
    var text = text
    text.withUTF8 { text in
      var start = 0
      for (index, byte) in text.enumerated() where byte <= UInt8(ascii: ">") {
        let entity: String? =
          switch byte {
          case UInt8(ascii: "&"): "&amp;"
          case UInt8(ascii: "<"): "&lt;"
          case UInt8(ascii: ">"): "&gt;"
          case UInt8(ascii: "\"") where inAttribute: "&quot;"
          // A parser turns a bare CR into LF. NUL cannot be written at all, so patches replace it too.
          case 0x0D: "&#13;"
          case 0x00: "\u{FFFD}"
          default: nil
          }
        guard let entity else { continue }
        append(contentsOf: UnsafeBufferPointer(rebasing: text[start..<index]))
        append(text: entity)
        start = index + 1
      }
      append(contentsOf: UnsafeBufferPointer(rebasing: text[start...]))
    }
  }
}
