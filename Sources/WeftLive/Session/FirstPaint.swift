/// A session's page as HTML, with what the client needs to take its nodes over.
package struct FirstPaint {
  /// The id of a node, and what gives it the value that the HTML lacks.
  typealias Secret = (node: Int, change: NodeChange)

  package let title: String
  package let head: String
  package private(set) var body = ""
  /// The digest of the body, which tells whether another session shows the same page.
  package let digest: String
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

  init(root: HTMLNode, head: DocumentHead, modules: [String]) {
    self.modules = modules
    title = head.title
    self.head = head.markup
    digest = root.digest
    describeChildren(of: root, in: .html, depth: 0)
    body = root.innerHTML(isLive: true)
  }

  /// Takes the value out of the field that has just been counted.
  private mutating func withholdValue(of field: HTMLNode) {
    if field.name == "textarea" {
      for (offset, child) in field.children.enumerated() where !child.text.isEmpty {
        withheld.append((nodeCount + 1 + offset, .text(exchange(&child.text, with: ""))))
      }
    } else if !field.isTickable, let value = field.attribute("value"), !value.isEmpty {
      withheld.append((nodeCount, .attribute(name: "value", value: value)))
      field.setAttribute("value", to: "")
    }
  }

  private mutating func describeChildren(of parent: HTMLNode, in context: ParserContext, depth: Int)
  {
    let children = parent.children
    for (index, child) in children.enumerated() {
      nodeCount += 1
      if let name = child.name?.lowercased() {
        mix(name)
        if child.isSecretField { withholdValue(of: child) }
        describeChildren(of: child, in: context.inside(name), depth: depth + 1)
        mix("/")
      } else {
        mix("#text")
        let joinsNext = index + 1 < children.count && children[index + 1].name == nil
        if child.text.isEmpty || joinsNext {
          splits += [nodeCount, depth, (context.rawText(child.text) ?? child.text).utf16.count]
        }
      }
    }
  }

  private mutating func mix(_ text: String) {
    for byte in text.utf8 { checksum = checksum &* 31 &+ UInt32(byte) }
  }
}

extension HTMLNode {
  /// A hash of what the node reads: its elements, its texts, and where its links and pictures lead.
  /// It is the same in every process. The client's `matching.ts` compares the same things.
  package var digest: String {
    var hash: UInt64 = 0xcbf2_9ce4_8422_2325
    func mix(_ text: String) {
      for byte in text.utf8 { hash = (hash ^ UInt64(byte)) &* 0x100_0000_01b3 }
    }
    func read(_ node: HTMLNode) {
      mix("<")
      mix(node.name ?? node.text)
      for (name, value) in node.attributes
      where name == "href" || name == "src" || name == ReservedAttribute.markup {
        mix(value)
      }
      var next = node.first
      while let child = next {
        read(child)
        next = child.next
      }
      mix(">")
    }
    read(self)
    return String(hash, radix: 36)
  }
}
