/// Plays the client's module for bound fields and forms.
final class TestForms: TestFeature {
  private static let mark = "data-weft-\(PageFields.module)"

  private unowned let client: TestClient

  init(client: TestClient) {
    self.client = client
  }

  func run(_ command: String, arguments: [String], on node: HTMLNode) throws {
    let inside = node.name == "form" ? node.formMembers : node.withDescendants
    switch command {
    case "focusInvalid":
      guard let field = inside.first(where: { $0.attribute("aria-invalid") == "true" }) else {
        return
      }
      let panels = field.lineage.filter { $0.attribute("role") == "tabpanel" && $0.has("hidden") }
      let tabs = panels.compactMap { panel in
        client.dom.body.descendants.first {
          $0.has("id") && $0.attribute("id") == panel.attribute("aria-labelledby")
        }
      }
      for tab in tabs { try client.click(tab) }
      if field.isHidden, tabs.isEmpty {
        client.patches += arguments.map(Patch.notice)
      } else {
        client.focus(field)
      }
    case PageFields.rebindCommand where node.name != "form":
      let dropped = inside.filter(\.isField).filter(client.revert)
      if !dropped.isEmpty { client.patches += arguments.map(Patch.notice) }
    case "refill":
      let text = arguments.first.flatMap { Int($0) }.flatMap { client.secretTexts[$0] }
      client.fields.setText(text ?? "", of: node)
    case "correct" where !client.hasUnseenEdit(node):
      client.fields.setText(arguments.first ?? "", of: node)
    default:
      break
    }
  }

  func event(_ type: String, reached element: HTMLNode) {
    guard type == "reset", element.name == "form" else { return }
    for field in element.formMembers where client.oversized[field] != nil {
      _ = client.revert(field)
    }
  }

  /// Returns the warning of a form in `root` whose changes would be lost.
  func leaveWarning(in root: HTMLNode) -> String? {
    let changed = root.descendants.first { form in
      guard form.name == "form", form.attribute(Self.mark)?.isEmpty == false, !form.isPending,
        !form.lineage.contains(where: { $0.name == "dialog" && !$0.has("open") })
      else { return false }
      return ([form] + form.formMembers).contains {
        $0.has("data-weft-changed") || $0.isField && client.hasUnseenEdit($0)
      }
    }
    return changed?.attribute(Self.mark)
  }
}
