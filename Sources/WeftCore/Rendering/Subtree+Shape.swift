import Synchronization

extension Subtree {
  /// The structure of a subtree without its values. Equal shapes can share one template.
  public final class Shape: Hashable, Sendable {
    /// One piece of a shape, in document order.
    public enum Part: Hashable, Sendable {
      /// An element with this name starts.
      case open(String)
      /// The element that just started may have an attribute with this name.
      case attribute(String)
      /// The element that just started listens for these events.
      case triggers([Trigger])
      /// A text node.
      case text
      /// A place for any number of other subtrees.
      case slot
      /// The innermost open element ends.
      case close
    }

    /// A child of an element or of the shape itself, by its index in `nodes` or in `slots`.
    enum Item: Equatable {
      case node(Int)
      case slot(Int)
    }

    /// An element, or with no name a text node.
    struct NodeLayout {
      let name: String?
      let parent: Int?
      let slotsBefore: Int
      let firstValue: Int
      let firstHandler: Int
      var pathPart: PathPart?
      var attributes: [String] = []
      var triggers: [Trigger] = []
    }

    struct SlotLayout {
      let parent: Int?
      let nodesBefore: Int
      /// The siblings before the slot, back to the nearest node, nearest first.
      let predecessors: [Item]
    }

    /// A shape outlasts the tab that first wrote it, so it keeps no value longer than this.
    private static let longestUsualValue = 64

    /// The pieces, in document order.
    public let parts: [Part]
    let nodes: [NodeLayout]
    let slots: [SlotLayout]
    let roots: [Item]
    let listeningNodes: [Int]
    /// The node of each value, and its attribute unless it is a text.
    let valuePlaces: [(node: Int, attribute: String?)]
    /// The values of the first instance, which later ones need not store.
    package let usualValues: [String?]
    /// What the module that writes markup has worked out for this shape.
    package let markup = AtomicLazyReference<AnyMarkup>()
    /// What that module has found of the nesting in the first place that the shape was in.
    package let nesting = AtomicLazyReference<AnyMarkup>()
    let tokens: [ShapeRecorder.Token]
    private let partsHash: Int

    init(tokens: [ShapeRecorder.Token], values: [String?]) {
      let parts = tokens.map(\.part)
      var nodes: [NodeLayout] = []
      var slots: [SlotLayout] = []
      var open: [(node: Int, siblings: [Item])] = []
      var siblings: [Item] = []
      var valueCount = 0
      var handlerCount = 0

      func addNode(named name: String?) {
        siblings.append(.node(nodes.count))
        nodes.append(
          NodeLayout(
            name: name, parent: open.last?.node, slotsBefore: slots.count, firstValue: valueCount,
            firstHandler: handlerCount))
      }

      for (part, token) in zip(parts, tokens) {
        switch part {
        case .open(let name):
          addNode(named: name)
          nodes[nodes.count - 1].pathPart = token.pathPart
          open.append((nodes.count - 1, siblings))
          siblings = []
        case .attribute(let name):
          nodes[nodes.count - 1].attributes.append(name)
          valueCount += 1
        case .triggers(let triggers):
          nodes[nodes.count - 1].triggers = triggers
          handlerCount += triggers.count
        case .text:
          addNode(named: nil)
          valueCount += 1
        case .slot:
          let nearest = siblings.lastIndex { if case .node = $0 { true } else { false } } ?? 0
          slots.append(
            SlotLayout(
              parent: open.last?.node, nodesBefore: nodes.count,
              predecessors: siblings[nearest...].reversed()))
          siblings.append(.slot(slots.count - 1))
        case .close:
          siblings = open.removeLast().siblings
        }
      }
      self.parts = parts
      self.nodes = nodes
      self.slots = slots
      roots = siblings
      listeningNodes = nodes.indices.filter { !nodes[$0].triggers.isEmpty }
      valuePlaces = nodes.enumerated().flatMap { index, node -> [(Int, String?)] in
        node.name == nil ? [(index, nil)] : node.attributes.map { (index, $0) }
      }
      usualValues = values.map { ($0?.utf8.count ?? 0) <= Self.longestUsualValue ? $0 : nil }
      self.tokens = tokens
      partsHash = parts.hashValue
    }

    /// Whether both have the same parts.
    public static func == (lhs: Shape, rhs: Shape) -> Bool {
      lhs === rhs || lhs.parts == rhs.parts
    }

    /// Hashes the parts.
    public func hash(into hasher: inout Hasher) {
      hasher.combine(partsHash)
    }

    /// Returns whether mounted nodes can go from this shape to `other`, which one view type also
    /// wrote.
    func hasSameNodes(as other: Shape) -> Bool {
      self === other
        || slots.count == other.slots.count
          && nodes.elementsEqual(other.nodes) { $0.name == $1.name }
    }
  }
}

/// Something that is made once for a shape, and never changes.
package final class AnyMarkup: Sendable {
  package let value: any AnyObject & Sendable

  package init(_ value: any AnyObject & Sendable) {
    self.value = value
  }
}
