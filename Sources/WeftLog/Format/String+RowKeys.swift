extension String {
  /// A stable path with `*` for the key of each row. The branches of conditions stay.
  package var withoutRowKeys: String {
    var result = ""
    var rest = self[...]
    while let open = rest.firstIndex(of: "[") {
      var close = rest.index(after: open)
      while close < rest.endIndex, rest[close] != "]" {
        close =
          rest.index(close, offsetBy: rest[close] == "\\" ? 2 : 1, limitedBy: rest.endIndex)
          ?? rest.endIndex
      }
      let step = rest[..<open].split(separator: "/").last ?? ""
      let isBranch = step == "if" || step.hasPrefix("if#")
      result += rest[...open] + (isBranch ? rest[open..<close].dropFirst() : "*")
      rest = rest[close...]
    }
    return result + rest
  }
}
