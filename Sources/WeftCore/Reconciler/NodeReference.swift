/// One placed element or text. It stays valid after its block changes shape or is unmounted.
struct NodeReference {
  let block: Block
  let index: Int
  let id: Int
  let batch: AnyObject?

  init(_ block: Block, index: Int) {
    self.block = block
    self.index = index
    id = block.nodeID(at: index)
    batch = block.batch
  }

  var name: String? { block.shape.nodes[index].name }

  var parent: NodeReference? {
    block.shape.nodes[index].parent.map { NodeReference(block, index: $0) } ?? block.container
  }
}
