/// The elements that a ``PagedSource`` has loaded. A list or table that is given them is lazy.
public struct PagedRows<Element>: RandomAccessCollection, Paged {
  let elements: [Element]
  let pager: Pager

  /// Always 0.
  public var startIndex: Int { 0 }
  /// The number of elements so far.
  public var endIndex: Int { elements.count }

  /// The element at a position.
  public subscript(position: Int) -> Element { elements[position] }
}
