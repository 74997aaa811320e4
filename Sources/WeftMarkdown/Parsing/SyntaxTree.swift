import CWeftCMark
import Synchronization

/// A text as cmark-gfm has parsed it. Its nodes are valid for as long as it lives.
final class SyntaxTree {
  /// While it parses inline content, cmark-gfm changes a table that all threads share.
  private static let inlineParsing = Mutex(())
  private static let registration: Void = cmark_gfm_core_extensions_ensure_registered()

  let root: SyntaxNode

  init(parsing text: UnsafeBufferPointer<UInt8>) {
    Self.registration
    let parser = cmark_parser_new(CMARK_OPT_DEFAULT)
    defer { cmark_parser_free(parser) }
    let extensions = ["strikethrough", "autolink", "tasklist"]
    for name in Self.tablesAreAffordable(in: text) ? ["table"] + extensions : extensions {
      cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension(name))
    }
    text.withMemoryRebound(to: CChar.self) { text in
      if !text.isEmpty { cmark_parser_feed(parser, text.baseAddress, text.count) }
    }
    var document: OpaquePointer!
    Self.inlineParsing.withLock { _ in document = cmark_parser_finish(parser) }
    root = SyntaxNode(pointer: document)
  }

  deinit {
    cmark_node_free(root.pointer)
  }

  /// A short row is filled up with cells, so a few kilobytes could ask for millions of them.
  private static func tablesAreAffordable(in text: UnsafeBufferPointer<UInt8>) -> Bool {
    var cells = 0
    var columns = 0
    var pipes = 0
    var previous: UInt8 = 0
    for byte in text {
      defer { previous = byte }
      if byte == UInt8(ascii: "|") { pipes += 1 }
      guard byte == 0x0D || byte == 0x0A && previous != 0x0D else { continue }
      let isEmptyLine = previous == 0x0A || previous == 0x0D
      columns = isEmptyLine ? 0 : max(columns, pipes)
      cells += columns
      pipes = 0
    }
    return cells <= 10_000 + text.count
  }
}

/// A node of a ``SyntaxTree``.
struct SyntaxNode {
  let pointer: OpaquePointer

  /// The name that cmark-gfm has for this kind of node, such as `block_quote`.
  var kind: String { Self.string(cmark_node_get_type_string(pointer)) }
  var literal: String { Self.string(cmark_node_get_literal(pointer)) }
  var url: String { Self.string(cmark_node_get_url(pointer)) }
  var title: String { Self.string(cmark_node_get_title(pointer)) }
  var fenceInfo: String { Self.string(cmark_node_get_fence_info(pointer)) }
  var headingLevel: Int { Int(cmark_node_get_heading_level(pointer)) }
  var isTightList: Bool { cmark_node_get_list_tight(pointer) != 0 }
  var isChecked: Bool { cmark_gfm_extensions_get_tasklist_item_checked(pointer) }

  /// The number of the node's first line, from 1. It is 0 for a paragraph that a table has split.
  var firstLine: Int { Int(cmark_node_get_start_line(pointer)) }

  /// The number of a list's first item, or nil for a list with bullets.
  var listStart: Int? {
    cmark_node_get_list_type(pointer) == CMARK_ORDERED_LIST
      ? Int(cmark_node_get_list_start(pointer)) : nil
  }

  /// The `align` attribute for each column of a table.
  var alignments: [String?] {
    let letters = UnsafeBufferPointer(
      start: cmark_gfm_extensions_get_table_alignments(pointer),
      count: Int(cmark_gfm_extensions_get_table_columns(pointer)))
    return letters.map { letter in ["left", "center", "right"].first { $0.utf8.first == letter } }
  }

  var children: [SyntaxNode] {
    guard let first = cmark_node_first_child(pointer) else { return [] }
    return sequence(first: first) { cmark_node_next($0) }.map(SyntaxNode.init)
  }

  /// Visits this node and all below it in order. It does not recurse, so any depth is safe.
  func walk(_ visit: (SyntaxNode) -> Void) {
    let iterator = cmark_iter_new(pointer)
    defer { cmark_iter_free(iterator) }
    while case let event = cmark_iter_next(iterator), event != CMARK_EVENT_DONE {
      if event == CMARK_EVENT_ENTER { visit(SyntaxNode(pointer: cmark_iter_get_node(iterator))) }
    }
  }

  /// The text of this node and all below it, with a space for each break.
  var plainText: String {
    var text = ""
    walk { node in
      switch node.kind {
      case "softbreak", "linebreak": text += " "
      case "paragraph", "heading", "table_cell": if !text.isEmpty { text += " " }
      default: text += node.literal
      }
    }
    return text
  }

  private static func string(_ text: UnsafePointer<CChar>?) -> String {
    text.map { String(cString: $0) } ?? ""
  }
}
