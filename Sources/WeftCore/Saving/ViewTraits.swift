/// What tells a view from others of its kind in the same parent, as hashes that hold across processes.
package struct ViewTraits: Equatable, Codable, Sendable {
  /// The props that say which view this is: texts, plain enums, ids and the sources of bindings.
  /// The bits above the lowest 32 of each are those of the prop's name.
  package private(set) var names: [Int] = []
  /// One hash of the other props and of the text ahead of the view, which are more likely to be
  /// data. It is 0 if there are none.
  package var details = 0

  package init() {}

  init(of node: ViewNode, below parent: Node?, hiding isHidden: ((String) -> Bool)?) {
    func addDetail(_ text: String) {
      details = Self.hash(text, after: details)
    }
    node.withProps { props in
      for trait in node.type.traits {
        guard let text = trait.read?(props + trait.offset), isHidden?(text) != true else {
          continue
        }
        if let name = trait.name { names.append(name | Self.hash(text)) } else { addDetail(text) }
      }
    }
    if let caption = node.caption(below: parent), isHidden?(caption) != true { addDetail(caption) }
  }

  /// Whether no prop that both have says that they are different views.
  package func agrees(with other: ViewTraits) -> Bool {
    names.allSatisfy { own in other.names.allSatisfy { $0 == own || $0 >> 32 != own >> 32 } }
  }

  /// Whether a prop that both have says that they are the same view, and none says otherwise.
  package func sharesName(with other: ViewTraits) -> Bool {
    agrees(with: other) && names.contains(where: other.names.contains)
  }

  /// This is 32-bit FNV-1a, over the start of the text.
  package static func hash(_ text: String, after earlier: Int = 0) -> Int {
    let start = UInt32(truncatingIfNeeded: earlier) ^ 2_166_136_261
    return Int(text.utf8.prefix(256).reduce(start) { ($0 ^ UInt32($1)) &* 16_777_619 })
  }
}

/// How to read one trait out of the memory of a view.
struct Trait {
  let offset: Int
  /// The hash of the prop's name, in place, or nil for a detail.
  let name: Int?
  /// This is nil for a prop that cannot be read, such as a closure, an object or a list.
  let read: ((UnsafeRawPointer) -> String?)?

  private static let mostTraits = 32

  /// Finds the traits of a type of view. The insides of a built-in view may change from one release
  /// to the next, so only its `title` counts.
  static func all(of type: Any.Type, isBuiltIn: Bool) -> [Trait] {
    var traits: [Trait] = []
    func collect(from type: Any.Type, at base: Int, path: String, depth: Int) {
      for stored in StoredProperty.all(of: type) where stored.isStrong {
        guard traits.count < mostTraits, !isBuiltIn || stored.name == "title",
          !(stored.type is any MountedProperty.Type || stored.type is any DynamicProperty.Type)
        else { continue }
        let offset = base + stored.offset
        let name = path + stored.name
        if let (read, isName) = reader(of: stored) {
          let names = !isBuiltIn && isName && (depth == 0 || depth == 1 && stored.name == "id")
          let hash = (ViewTraits.hash(name) & 0xF_FFFF) << 32
          traits.append(Trait(offset: offset, name: names ? hash : nil, read: read))
          if metadataKind(of: stored.type) == enumKind, !isPlainEnum(stored.type) {
            traits.append(Trait(offset: offset, name: nil, read: nil))
          }
        } else if depth < 6 {
          // A modifier's props are those of its view. Content is two levels down from the start.
          let step = stored.type is any ViewModifier.Type ? 0 : stored.type is any View.Type ? 2 : 1
          collect(from: stored.type, at: offset, path: name + ".", depth: depth + step)
          if !isBuiltIn, isOpaque(stored.type) {
            traits.append(Trait(offset: offset, name: nil, read: nil))
          }
        }
      }
    }
    collect(from: type, at: 0, path: "", depth: 0)
    return traits
  }

  /// Returns whether a type that has no reader holds something, and has no parts to look into.
  private static func isOpaque(_ type: Any.Type) -> Bool {
    func size<Value>(of _: Value.Type) -> Int { MemoryLayout<Value>.size }
    return StoredProperty.all(of: type).isEmpty && _openExistential(type, do: size) > 0
  }

  private static func reader(of stored: StoredProperty)
    -> (read: (UnsafeRawPointer) -> String?, isName: Bool)?
  {
    func reader<Value>(of _: Value.Type) -> ((UnsafeRawPointer) -> String?, Bool)? {
      func reading<Known>(_ text: @escaping (Known) -> String?) -> (UnsafeRawPointer) -> String? {
        { text($0.assumingMemoryBound(to: Known.self).pointee) }
      }
      if Value.self == String.self { return (reading { (text: String) in text }, true) }
      if Value.self == String?.self { return (reading { (text: String?) in text }, true) }
      if let plain = PlainEnum<Value>() { return (reading(plain.name), true) }
      if Value.self is any AnyBinding.Type {
        return (reading { (binding: Value) in (binding as? any AnyBinding)?.sourceText }, true)
      }
      if metadataKind(of: Value.self) == enumKind {
        return (reading { (value: Value) in caseName(of: value) }, true)
      }
      let isID =
        (stored.name == "id" || ["ID", "Id"].contains(where: stored.name.hasSuffix))
        && !(Value.self is AnyClass)
      guard isID || Value.self is any LosslessStringConvertible.Type else { return nil }
      return (reading { (value: Value) in keyText(value) }, isID)
    }
    return _openExistential(stored.type, do: reader)
  }
}

extension Node {
  /// Returns the last text that the view around this node writes ahead of it.
  fileprivate func caption(below view: Node?) -> String? {
    guard self !== view, let parent else { return nil }
    if let block = parent as? Block, !block.pathPosition.isHidden, index < block.shape.slots.count,
      let text = block.shape.nodes.prefix(block.shape.slots[index].nodesBefore)
        .last(where: { $0.name == nil })
    {
      return block.values[text.firstValue]
    }
    return parent.caption(below: view)
  }
}
