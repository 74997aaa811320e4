/// Rows that join at the end and leave at the start. Each is written once and not visited again,
/// so the work of a render follows the change and not the length.
final class AppendOnlyList: KeyedList {
  struct Content {
    let series: AnyObject
    let numbers: Range<Int>
    let type: Any.Type
    let item: (Int, inout TreeWriter) -> Void
  }

  /// A slice, because it drops its first rows without moving or renumbering the rest.
  private var blocks: ArraySlice<Block> = []
  private var series: AnyObject?
  private var numbers = 0..<0
  private var pending: Content?

  override var children: [Node] { Array(blocks) }
  override var firstNode: PlacedNode? { blocks.firstResult(of: \.firstNode) }
  override var lastNode: PlacedNode? { blocks.reversed().firstResult(of: \.lastNode) }

  override func describeKey(at index: Int) -> String? {
    String(numbers.lowerBound + index - blocks.startIndex)
  }

  override func node(before child: Node) -> PlacedNode? {
    blocks[..<child.index].reversed().firstResult(of: \.lastNode)
  }

  func receive(_ content: Content) {
    pending = content
    needsRender = true
  }

  override func render() {
    needsRender = false
    guard let content = pending.take() else { return }
    let new = content.numbers
    let continues =
      content.series === series && new.lowerBound >= numbers.lowerBound
      && new.upperBound >= numbers.upperBound
    let dropped = continues ? min(new.lowerBound - numbers.lowerBound, blocks.count) : blocks.count
    tree.remove(blocks.prefix(dropped))
    blocks = blocks.dropFirst(dropped)
    series = content.series
    numbers = new
    // Starting over now and then keeps the indices within what a node can hold.
    if blocks.startIndex > blocks.count {
      blocks = Array(blocks)[...]
      for (index, block) in blocks.enumerated() { block.index = index }
    }

    let firstAdded = blocks.endIndex
    for number in new.dropFirst(blocks.count) {
      let block = Block(parent: self, scope: scope, depth: depth)
      block.index = blocks.endIndex
      blocks.append(block)
      block.update(content.type) { content.item(number, &$0) }
    }
    if isParentPlaced { tree.place(blocks[firstAdded...]) }
  }

  override func unmount(collecting disappearActions: inout [() -> Void]) {
    super.unmount(collecting: &disappearActions)
    blocks = []
    series = nil
    pending = nil
  }
}

/// A row for each number of a range that moves forwards. Another `series` starts afresh.
package struct AppendOnlyRows<Row: View>: PrimitiveView {
  private let content: AppendOnlyList.Content

  package init(_ numbers: Range<Int>, of series: AnyObject, row: @escaping (Int) -> Row) {
    content = .init(series: series, numbers: numbers, type: Row.self) {
      Row.write(row($0), to: &$1)
    }
  }

  package static func write(_ view: Self, to writer: inout TreeWriter) {
    writer.slot { AppendOnlyList(parent: $0, scope: $1, depth: $2) }
      .receive(view.content)
  }
}
