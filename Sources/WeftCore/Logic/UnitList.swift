/// The units of one type that an owner renders, by key. Their paths read `Owner/Type[key]`.
final class UnitList: KeyedList {
  struct Identity: Hashable {
    let key: AnyHashable?
    /// Units that share a key pair up in order, so that each keeps its state.
    let earlierUses: Int
  }

  let type: ViewType
  private var units: [UnitNode] = []
  private var earlier: [UnitNode] = []
  private var byIdentity: [Identity: UnitNode] = [:]
  private var uses: [AnyHashable?: Int] = [:]

  init(of type: ViewType, in owner: UnitOwner) {
    self.type = type
    super.init(parent: owner, scope: owner.scope, depth: owner.depth + 1)
    kind = .key
  }

  override var children: [Node] { units }
  override var label: String { type.name }

  override func describeKey(at index: Int) -> String? {
    units[index].identity.key.map { keyText($0) }
  }

  /// Starts a render of the owner.
  func begin() {
    earlier = units
    units = []
    uses = [:]
  }

  /// Returns the unit that had `key` in the last render, or a new one.
  func unit(for key: AnyHashable?, make: (UnitList, Identity) -> UnitNode) -> UnitNode {
    let identity = Identity(key: key, earlierUses: uses[key, default: 0])
    uses[key] = identity.earlierUses + 1
    if identity.earlierUses > 0 {
      let mistake = Diagnostic.Kind.duplicateUnit(type: type.name, key: key.map { keyText($0) })
      tree.diagnose(Diagnostic(mistake, view: viewName))
    }
    let unit = byIdentity[identity] ?? make(self, identity)
    byIdentity[identity] = unit
    unit.index = units.count
    units.append(unit)
    return unit
  }

  /// Unmounts the units that were not asked for since ``begin()``.
  func end() {
    let gone = earlier.filter { uses[$0.identity.key, default: 0] <= $0.identity.earlierUses }
    earlier = []
    for unit in gone { byIdentity[unit.identity] = nil }
    if !gone.isEmpty { tree.remove((gone as [Block])[...]) }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    units = []
    byIdentity = [:]
  }
}
