/// Pairs a tree's portals with its outlets, once the views have settled.
///
/// An outlet shows its portals in the order of the tree, whenever each came, so that a patched
/// page equals a fresh one.
final class Portals {
  let end: OutletNode
  /// Whether a portal or an outlet may have come, gone or moved.
  var isStale = false
  private var nodes: [ObjectIdentifier: Node] = [:]

  init(tree: Tree) {
    let scope = EnvironmentScope(inheriting: EnvironmentValues(), in: tree)
    end = OutletNode(parent: nil, scope: scope, depth: 0)
  }

  func add(_ node: Node) {
    nodes[ObjectIdentifier(node)] = node
    isStale = true
  }

  func remove(_ node: Node) {
    nodes[ObjectIdentifier(node)] = nil
    isStale = true
  }

  func arrange() {
    guard isStale else { return }
    isStale = false
    let ordered = nodes.values
      .map { (node: $0, path: sequence(first: $0, next: \.parent).map(\.index).reversed()) }
      .sorted { $0.path.lexicographicallyPrecedes($1.path) }.map(\.node)
    let outlets = ordered.compactMap { $0 as? OutletNode }
    let named = Dictionary(outlets.map { ($0.name, $0) }) { first, _ in first }

    var wanted: [ObjectIdentifier: [PortalNode]] = [:]
    for case let portal as PortalNode in ordered {
      let outlet = named[portal.outletName] ?? end
      if portal.outlet !== outlet { portal.outlet?.remove(portal) }
      wanted[ObjectIdentifier(outlet), default: []].append(portal)
    }
    for outlet in outlets + [end] { outlet.show(wanted[ObjectIdentifier(outlet)] ?? []) }
  }
}

extension Tree {
  /// Returns the tree's portals, which are made on first use.
  func registerPortals() -> Portals {
    let registry = portals ?? Portals(tree: self)
    portals = registry
    return registry
  }
}
