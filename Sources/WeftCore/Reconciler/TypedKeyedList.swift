final class TypedKeyedList<Key: Hashable>: KeyedList {
  private var keys: [Key] = []
  private var pending: (keys: [Key], rows: RowContent)?

  func receive(keys: [Key], rows: RowContent) {
    pending = (keys, rows)
    needsRender = true
  }

  override func render() {
    needsRender = false
    guard let (newKeys, content) = pending else { return }
    pending = nil
    if let pairing = KeyPairing(from: keys, to: newKeys) {
      for index in pairing.duplicates {
        tree.diagnose(
          Diagnostic(.duplicateKey(keyText(newKeys[index])), view: viewName))
      }
      rearrange(to: pairing.origins, for: content)
      keys = newKeys
    }
    renderRows(content)
  }

  override func describeKey(at index: Int) -> String? {
    kind == .anyView || kind == .modified || kind == .erased ? nil : keyText(keys[index])
  }
}
