/// Something that a modifier keeps between renders. It lives as long as the block it is written in.
class Effect {
  unowned let block: Block
  /// What follows the task or the action that the effect last started.
  private var work: (any FollowedWork)?

  required init(block: Block) {
    self.block = block
  }

  /// This is called as soon as the block is unmounted. It returns work for when the renderer has
  /// finished.
  func unmount() -> (() -> Void)? {
    work.take()?.discard()
    return nil
  }

  /// The effects of one family are numbered together in the names that saved state knows them by.
  var family: String? { nil }

  /// Calls `start` with what follows the effect's work, when the tree's keeper lets it.
  final func follow(
    _ kind: EffectSite.Kind, id: Any? = nil, start: @escaping ((any FollowedWork)?) -> Void
  ) {
    let site = EffectSite(kind: kind, id: id, block: block) {
      [block, family, id = ObjectIdentifier(self)] in
      let peers = block.effects.filter { $0.family == family }
      return
        "\(family ?? "") \((peers.firstIndex { ObjectIdentifier($0) == id } ?? 0) + 1)/\(peers.count)"
    }
    block.tree.follow(site) { [self, block] newWork in
      guard block.isMounted else { return newWork?.discard() ?? () }
      if kind != .change { exchange(&work, with: newWork)?.discard() }
      start(newWork)
    }
  }

  /// Runs `action` once the tree has started and its views have settled, if still mounted then.
  final func afterRender(_ action: @escaping () throws -> Void) {
    block.tree.enqueue { [block] in
      guard block.isMounted else { return }
      do { try action() } catch { block.tree.fail(error, at: block) }
    }
  }
}

/// Content with an effect beside it. It adds no node, so it costs the page nothing.
@usableFromInline
package struct EffectView<Content: View>: PrimitiveView {
  @usableFromInline let content: Content
  @usableFromInline let update: (inout TreeWriter) -> Void

  @inlinable
  package init(_ content: Content, update: @escaping (inout TreeWriter) -> Void) {
    self.content = content
    self.update = update
  }

  @inlinable
  package static func write(_ view: Self, to writer: inout TreeWriter) {
    view.update(&writer)
    Content.write(view.content, to: &writer)
  }
}

/// An object that a modifier in another module keeps for as long as its view is mounted.
package protocol ViewResource: AnyObject {
  init()

  /// Lets go of what the resource holds, as its view is unmounted.
  func release()
}

extension TreeWriter {
  /// Returns the resource that was asked for at this point last time, or a new one.
  package mutating func resource<Resource: ViewResource>(_ type: Resource.Type) -> Resource {
    effect(ResourceEffect<Resource>.self).resource
  }
}

private final class ResourceEffect<Resource: ViewResource>: Effect {
  let resource = Resource()

  override func unmount() -> (() -> Void)? {
    resource.release()
    return nil
  }
}
