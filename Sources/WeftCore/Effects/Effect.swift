/// Something that a modifier keeps between renders. It lives as long as the block it is written in.
class Effect {
  unowned let block: Block

  required init(block: Block) {
    self.block = block
  }

  /// This is called as soon as the block is unmounted. It returns work for when the renderer has
  /// finished.
  func unmount() -> (() -> Void)? { nil }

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
