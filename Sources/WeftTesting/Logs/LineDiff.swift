/// The lines that differ, marked `-` and `+`, each change with a few lines around it.
func lineDiff(from old: [String], to new: [String]) -> String {
  // Diffing is quadratic at worst, and only the first changes are shown anyway.
  let skipped = max(zip(old, new).prefix { $0 == $1 }.count { _ in true } - 3, 0)
  let old = Array(old.dropFirst(skipped).prefix(2000))
  let new = Array(new.dropFirst(skipped).prefix(2000))

  var removed: Set<Int> = []
  var inserted: Set<Int> = []
  for change in new.difference(from: old) {
    switch change {
    case .remove(let offset, _, _): removed.insert(offset)
    case .insert(let offset, _, _): inserted.insert(offset)
    }
  }
  var lines: [String] = []
  var (oldIndex, newIndex) = (0, 0)
  while oldIndex < old.count || newIndex < new.count {
    if removed.contains(oldIndex) {
      lines.append("- \(old[oldIndex])")
      oldIndex += 1
    } else if inserted.contains(newIndex) {
      lines.append("+ \(new[newIndex])")
      newIndex += 1
    } else {
      lines.append("  \(old[oldIndex])")
      oldIndex += 1
      newIndex += 1
    }
  }

  let hunks = lines.indices.split { index in
    lines[max(index - 3, 0)...min(index + 3, lines.count - 1)].allSatisfy { $0.hasPrefix(" ") }
  }
  let shown = Array(hunks.map { $0.map { lines[$0] } }.joined(separator: ["  …"]))
  return (shown.prefix(80) + (shown.count > 80 ? ["  …"] : [])).joined(separator: "\n")
}
