/// A node that renders logic units: a unit, or the view that shows one.
///
/// Units have nothing to place, so they are children of the node but take none of its slots.
class UnitOwner: ViewNode {
  private var lists: [UnitList] = []

  override var children: [Node] { slots + lists }

  /// Runs `work`, and then unmounts the units that it did not render.
  final func renderingUnits<Value>(_ work: () -> Value) -> Value {
    for list in lists { list.begin() }
    let value = work()
    for list in lists { list.end() }
    for (offset, list) in lists.enumerated() { list.index = slots.count + offset }
    return value
  }

  final func render<Child: Logic>(
    _ child: Child, key: AnyHashable?, onOutput: @escaping (Child.Output) -> Void
  ) -> Child.Rendering {
    let type = tree.cache.viewType(of: Child.self)
    let node = list(of: type).unit(for: key) { list, identity in
      TypedUnitNode<Child>(identity, in: list, owner: self)
    }
    return unsafeDowncast(node, to: TypedUnitNode<Child>.self).rendering(of: child, onOutput)
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    for list in lists { list.unmount(collecting: &disappearActions) }
    lists = []
    super.unmount(collecting: &disappearActions)
  }

  private func list(of type: ViewType) -> UnitList {
    // A trap or a stall in any tab gives the loop a new cache, with new objects for the same types.
    if let list = lists.first(where: { $0.type.type == type.type }) { return list }
    let list = UnitList(of: type, in: self)
    list.index = slots.count + lists.count
    lists.append(list)
    return list
  }
}
