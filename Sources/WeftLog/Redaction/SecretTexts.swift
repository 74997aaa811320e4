/// The texts that a page's secret fields have held, by which their copies are found.
struct SecretTexts {
  private typealias Secret = (text: String, marker: String)

  private static let capacity = 64
  /// A text of this many bytes is found as a word of its own, and one of the greater length anywhere.
  private static let length = (asWord: 3, anywhere: 8)

  /// What the field that is being typed in holds. The next keystroke replaces it.
  private var latest: [Secret] = []
  /// What the fields held when something else happened, which may have made a copy.
  private var settled: [Secret] = []
  private var latestNode = 0

  var isEmpty: Bool { latest.isEmpty && settled.isEmpty }

  /// Starts on the secrets of another event.
  mutating func noteEvent(on node: Int, isEdit: Bool) {
    if node != latestNode || !isEdit {
      let new = latest.filter { secret in !settled.contains { $0 == secret } }
      settled = (settled + new).suffix(Self.capacity)
    }
    latest = []
    latestNode = node
  }

  /// Adds a text, unless the page shows it already. Hiding it there would only point it out.
  mutating func add(_ text: String, marker: String, unlessShownIn page: HTMLNode) {
    guard let text = text.trimmedUnlessBlank, text.utf8.count >= Self.length.asWord,
      Redactor.field(in: text) == nil, !(latest + settled).contains(where: { $0.text == text })
    else { return }
    let isShown = page.descendants.contains { node in
      let isFields = node.hasValue || node.parent?.hasValue == true
      let texts = isFields ? [] : [node.text] + node.attributes.map(\.value)
      return texts.contains { !Self.ranges(of: text, in: $0).isEmpty }
    }
    if !isShown { latest = latest.suffix(Self.capacity) + [(text, marker)] }
  }

  /// Returns `text` with a marker in place of each secret.
  func concealed(in text: String) -> String {
    guard Redactor.field(in: text) == nil else { return text }
    var text = text
    for secret in (latest + settled).sorted(by: { $0.text.utf8.count > $1.text.utf8.count }) {
      // The description of an error or of a model has its texts with their quotes escaped.
      let escaped = String(secret.text.debugDescription.unicodeScalars.dropFirst().dropLast())
      for spelling in escaped == secret.text ? [escaped] : [escaped, secret.text] {
        for range in Self.ranges(of: spelling, in: text).reversed() {
          text.replaceSubrange(range, with: secret.marker)
        }
      }
    }
    return text
  }

  private static func ranges(of secret: String, in text: String) -> [Range<String.Index>] {
    guard text.utf8.count >= secret.utf8.count else { return [] }
    return text.ranges(of: secret).filter { range in
      let neighbours = [text[..<range.lowerBound].last, text[range.upperBound...].first]
      return secret.utf8.count >= length.anywhere
        || !neighbours.contains { $0?.isLetter == true || $0?.isNumber == true }
    }
  }
}

extension Frame.Operation {
  /// Returns the operation with each text that a page may show changed.
  func changingTexts(_ change: (String) -> String) -> Self {
    switch self {
    case .text(let node, let text): .text(node: node, change(text))
    case .attribute(let node, let name, let value) where !name.isStructural:
      .attribute(node: node, name: name, value: value.map(change))
    case .mount(let parent, let previous, let content):
      .mount(parent: parent, after: previous, content: content.map { $0.changingTexts(change) })
    case .title(let title): .title(change(title))
    case .head(let markup): .head(change(markup))
    case .command(let node, let name, let arguments) where name != "refill":
      .command(node: node, name: name, arguments: arguments.map(change))
    default: self
    }
  }
}

extension MountItem {
  fileprivate func changingTexts(_ change: (String) -> String) -> Self {
    func changed(_ part: Part) -> Part {
      switch part {
      case .text(let text): return .text(change(text))
      case .slot: return part
      case .element(let name, var attributes, let children):
        for index in stride(from: 1, to: attributes.count, by: 2)
        where attributes[index - 1]?.isStructural == false {
          attributes[index] = attributes[index].map(change)
        }
        return .element(name: name, attributes: attributes, children: children.map(changed))
      }
    }
    switch self {
    case .definition(let id, let parts): return .definition(id: id, parts: parts.map(changed))
    case .selection: return self
    case .instance(let overrides):
      return .instance(
        overrides.map { if case .value(let value) = $0 { .value(value.map(change)) } else { $0 } })
    }
  }
}

extension String {
  /// Whether the attribute of this name says what an element is, and never holds what was typed.
  fileprivate var isStructural: Bool {
    [ReservedAttribute.triggers, "type", "autocomplete"].contains(self)
  }
}
