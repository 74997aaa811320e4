import Weft

struct ResumePages: Routes {
  var routes: some Routes {
    Page("/resume/till") { Till() }
    Page("/resume/address") { AddressForm() }
  }
}

/// A price that can change under the visitor.
private struct Till: View {
  @State private var price = 10
  @State private var paid: [Int] = []

  var body: some View {
    button(.id("raise")) { "\(price)" }.on(.click) { price += 1 }
    button(.id("pay"), .requiringConnection(guarding: price)) { "Pay" }
      .on(.click) { paid.append(price) }
    output { "\(paid)" }
  }
}

/// Fields with no id or name, a group of boxes, and a select that depends on another.
private struct AddressForm: View {
  private static let cities = ["": [], "Peru": ["Lima", "Cusco"], "Japan": ["Kyoto", "Nara"]]

  @State private var lines = ["", ""]
  @State private var country = ""
  @State private var city = ""
  @State private var extras: Set<String> = []

  var body: some View {
    div(.style("height", "600px"))
    ForEach(0..<2) { row in
      input(.class("line"), .value(lines[row])).on(.input) { lines[row] = $0.value }
    }
    choice(of: ["Peru", "Japan"], country) { (country, city) = ($0, "") }
    choice(of: Self.cities[country] ?? [], city) { city = $0 }
    ForEach(["gift", "fast"], id: \.self) { extra in
      input(.type(.checkbox), .name("extras"), .value(extra), .checked(extras.contains(extra)))
        .on(.change) { extras.formSymmetricDifference([extra]) }
    }
    output { (lines + [country, city] + extras.sorted()).joined(separator: "|") }
    Tally(id: "tally")
    div(.style("height", "3000px"))
  }

  private func choice(
    of names: [String], _ chosen: String, choose: @escaping (String) -> Void
  ) -> some View {
    select {
      ForEach([""] + names, id: \.self) { name in option(.selected(name == chosen)) { name } }
    }
    .on(.change) { choose($0.value) }
  }
}
