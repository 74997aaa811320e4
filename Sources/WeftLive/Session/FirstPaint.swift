/// A session's page as HTML, with what the client needs to take its nodes over.
package struct FirstPaint {
  /// The id of a node, and what gives it the value that the HTML lacks.
  typealias Secret = (node: Int, change: NodeChange)

  package let title: String
  package let head: String
  package let language: String?
  package private(set) var body: [UInt8] = []
  /// The optional client modules that the page needs, which can load while the socket connects.
  package let modules: [String]
  /// A hash of the tree's shape, which the client computes too from the nodes that it finds.
  package private(set) var checksum: UInt32 = 0
  package private(set) var nodeCount = 0
  /// The id, depth and UTF-16 length of each text that a parser drops or joins to the next. This
  /// list takes the place of marker comments, which `textarea` or `title` would show as text.
  package private(set) var splits: [Int] = []
  /// The values of secret fields, which wait for the socket.
  private(set) var withheld: [Secret] = []

  /// A hash of what the page reads: its elements, its texts, and where its links and pictures lead.
  /// It is the same in every process. The client's `matching.ts` compares the same things.
  package var digest: String { String(hash, radix: 36) }

  /// An element whose end has yet to be written.
  private struct Open {
    let tag: MarkupPlan.Tag
    let outerContext: ParserContext
    /// Whether the element's own tags are written.
    let isWritten: Bool
    let isVoid: Bool
    let contentStart: Int
  }

  private var hash: UInt64 = 0xcbf2_9ce4_8422_2325
  private var open: [Open] = []
  private var context = ParserContext.html
  /// Whether this is inside an element that can have no content in markup.
  private var isHidden = false
  /// The depth of the texts of a secret `textarea`, while it is open.
  private var secretDepth: Int?
  /// The text that was written last, if nothing has followed it.
  private var lastText = ""

  init(of tree: Tree, head: DocumentHead, modules: [String]) {
    self.modules = modules
    title = head.title
    language = head.language
    self.head = head.markup
    body.reserveCapacity(tree.lastID * 32)
    read("<body")
    for subtree in tree.content.subtrees { write(subtree) }
    read(">")
  }

  private mutating func write(_ subtree: Subtree) {
    let values = subtree.storedValues
    var unusualCount = 0
    for step in MarkupPlan.of(subtree.shape).steps {
      switch step {
      case .open(let tag):
        while values.unusualIndex(unusualCount) < tag.values.lowerBound { unusualCount += 1 }
        let isUsual = values.unusualIndex(unusualCount) >= tag.values.upperBound
        start(
          tag, isUsual ? tag.usual : tag.written { values[tag.values.lowerBound + $0] }, in: subtree
        )
      case .text(let index): write(text: values[index] ?? "")
      case .slot(let index): for inner in subtree.content(ofSlot: index) { write(inner) }
      case .close: end()
      }
    }
  }

  private mutating func start(
    _ tag: MarkupPlan.Tag, _ written: MarkupPlan.WrittenTag, in subtree: Subtree
  ) {
    nodeCount += 1
    lastText = ""
    mix(tag.lowercasedName)
    read("<")
    read(tag.name)
    read(written.references)

    var bytes = written.bytes
    let isEditor = tag.isSpecial && tag.name == "textarea"
    if isEditor || !written.value.isEmpty, case let node = subtree.node(at: tag.node),
      node.isSecretField
    {
      if isEditor {
        secretDepth = open.count + 1
      } else if !node.isTickable {
        withheld.append((nodeCount, .attribute(name: "value", value: written.value)))
        bytes =
          tag.written { tag.attributes[$0] == "value" ? "" : node.attribute(tag.attributes[$0]) }
          .bytes
      }
    }
    let isWritten = !isHidden && !context.isRaw
    let isVoid = tag.isSpecial && context.isVoid(tag.lowercasedName)
    if isWritten { body += bytes }
    open.append(
      Open(
        tag: tag, outerContext: context, isWritten: isWritten, isVoid: isVoid,
        contentStart: body.count))
    isHidden = !isWritten || isVoid
    if !isHidden, let markup = written.innerMarkup { body.append(text: markup) }
    if tag.isSpecial { context = context.inside(tag.lowercasedName) }
  }

  private mutating func end() {
    if secretDepth == open.count { secretDepth = nil }
    let element = open.removeLast()
    lastText = ""
    mix("/")
    read(">")
    context = element.outerContext
    isHidden = open.last.map { !$0.isWritten || $0.isVoid } ?? false
    guard element.isWritten, !element.isVoid else { return }
    if element.tag.isSpecial, context.dropsLeadingNewline(in: element.tag.lowercasedName),
      body[element.contentStart...].first == 0x0A
    {
      body.insert(0x0A, at: element.contentStart)
    }
    body += element.tag.end
  }

  private mutating func write(text: String) {
    nodeCount += 1
    mix("#text")
    read("<")
    read(text)
    read(">")
    let isSecret = secretDepth == open.count
    if isSecret, !text.isEmpty { withheld.append((nodeCount, .text(text))) }
    let raw = isSecret ? "" : context.rawText(text)
    if !lastText.isEmpty { splits += [nodeCount - 1, open.count, lastText.utf16.count] }
    lastText = raw ?? text
    if lastText.isEmpty { splits += [nodeCount, open.count, 0] }
    guard !isHidden else { return }
    if let raw { body.append(text: raw) } else { body.append(escaping: text) }
  }

  private mutating func mix(_ text: String) {
    var text = text
    text.withUTF8 { for byte in $0 { checksum = checksum &* 31 &+ UInt32(byte) } }
  }

  private mutating func read(_ text: String) {
    var text = text
    text.withUTF8 { for byte in $0 { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01b3 } }
  }
}
