/// An object that a modifier in another module keeps for as long as its view is mounted.
package protocol ViewResource: AnyObject {
  init()

  /// Called when the view is unmounted.
  func release()
}

extension TreeWriter {
  /// The resource that was asked for at this point last time, or a new one.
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
