/// The templates that one client knows. The first instance of a shape defines one; later
/// instances carry only the values that differ from that first.
struct TemplateTable {
  private struct Template {
    let id: Int
    let shape: Subtree.Shape
    let values: [String?]
    let slotCounts: [Int]
    /// What an instance counts when it says how many values it skips.
    let holes: [Hole]
    /// The indices of the values that are not the shape's usual ones, and then `Int.max`.
    let unusual: [Int]
    /// Whether the shape has a field or a form.
    let needsKey: Bool
  }

  private enum Hole {
    case value, triggers, slot

    init?(_ part: Subtree.Shape.Part) {
      switch part {
      case .attribute, .text: self = .value
      case .triggers: self = .triggers
      case .slot: self = .slot
      case .open, .close: return nil
      }
    }
  }

  /// Shapes can come from data. At this many the table starts over and ids are defined anew.
  private static let capacity = 1024

  private var templates: [Subtree.Shape: Template] = [:]

  /// Writes the content of one mount: each instance, followed by those in its slots.
  /// It adds the subtrees that need a key to `keyed`.
  mutating func write(_ subtrees: [Subtree], to json: inout JSONWriter, keyed: inout [Subtree]) {
    var current: Template?
    write(subtrees, current: &current, to: &json, keyed: &keyed)
  }

  private mutating func write(
    _ subtrees: [Subtree], current: inout Template?, to json: inout JSONWriter,
    keyed: inout [Subtree]
  ) {
    for subtree in subtrees {
      let slots = (0..<subtree.slotCount).map(subtree.content(ofSlot:))
      if let template = current, template.shape === subtree.shape {
        Self.writeInstance(subtree, slots: slots, of: template, to: &json)
      } else if let template = templates[subtree.shape] {
        if template.id != current?.id { json.write(template.id) }
        current = template
        Self.writeInstance(subtree, slots: slots, of: template, to: &json)
      } else {
        current = define(subtree, slotCounts: slots.map(\.count), in: &json)
      }
      if current?.needsKey == true { keyed.append(subtree) }
      for content in slots { write(content, current: &current, to: &json, keyed: &keyed) }
    }
  }

  private mutating func define(
    _ subtree: Subtree, slotCounts: [Int], in json: inout JSONWriter
  ) -> Template {
    if templates.count == Self.capacity { templates = [:] }
    let template = Template(
      id: templates.count, shape: subtree.shape, values: subtree.values, slotCounts: slotCounts,
      holes: subtree.shape.parts.compactMap(Hole.init),
      unusual: (0...).lazy.map(subtree.storedValues.unusualIndex).prefix { $0 < .max } + [.max],
      needsKey: subtree.shape.needsKey)
    templates[subtree.shape] = template

    json.open("{")
    json.key("id")
    json.write(template.id)
    json.key("parts")
    json.array { Self.writeParts(of: template, to: &$0) }
    json.close("}")
    return template
  }

  private static func writeParts(of template: Template, to json: inout JSONWriter) {
    var values = template.values[...]
    var slotCounts = template.slotCounts[...]
    var isInAttributes = false
    for part in template.shape.parts {
      switch part {
      case .attribute(let name):
        json.write(name)
        json.write(values.removeFirst())
        continue
      case .triggers(let triggers):
        json.write(ReservedAttribute.triggers)
        json.write(Trigger.attributeValue(of: triggers))
        continue
      default:
        if isInAttributes { json.close("]") }
        isInAttributes = false
      }
      switch part {
      case .open(let name):
        json.open("[")
        json.write(name)
        json.open("[")
        isInAttributes = true
      case .text: json.write(values.removeFirst())
      case .slot: json.write(slotCounts.removeFirst())
      default: json.close("]")
      }
    }
  }

  private static func writeInstance(
    _ subtree: Subtree, slots: [[Subtree]], of template: Template, to json: inout JSONWriter
  ) {
    let values = subtree.storedValues
    var valueIndex = 0
    var slotIndex = 0
    var skipped = 0
    // A value that is the usual one in both needs no look. Shapes that are only equal differ in those.
    let hasSameUsualValues = subtree.shape === template.shape
    // These count the unusual values passed so far, in the instance and in the template.
    var ownCount = 0
    var templateCount = 0
    var nextOwn = values.unusualIndex(0)

    func write(if differs: Bool, _ value: (inout JSONWriter) -> Void) {
      guard differs else {
        skipped += 1
        return
      }
      if skipped > 0 { json.write(skipped) }
      skipped = 0
      value(&json)
    }

    json.open("[")
    for hole in template.holes {
      switch hole {
      case .value:
        defer { valueIndex += 1 }
        let isUnusualHere = valueIndex == nextOwn
        let isUnusualInTemplate = valueIndex == template.unusual[templateCount]
        guard isUnusualHere || isUnusualInTemplate || !hasSameUsualValues else {
          skipped += 1
          continue
        }
        if isUnusualHere {
          ownCount += 1
          nextOwn = values.unusualIndex(ownCount)
        }
        if isUnusualInTemplate { templateCount += 1 }
        let value = values[valueIndex]
        write(if: !Subtree.isSameValue(value, template.values[valueIndex])) { $0.write(value) }
      case .slot:
        let count = slots[slotIndex].count
        write(if: count != template.slotCounts[slotIndex]) { $0.array { $0.write(count) } }
        slotIndex += 1
      case .triggers: skipped += 1
      }
    }
    json.close("]")
  }
}
