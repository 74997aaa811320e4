import Weft

struct ResumePages: Routes {
  var routes: some Routes {
    Page("/resume/till") { Till() }
    Page("/resume/address") { AddressForm() }
    Page("/resume/profile") { Profile() }
    Page("/resume/board") { Board() }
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

/// Fields that are shared, unsaved, secure, a draft, and one whose text can trap.
private struct Profile: View {
  @AppStorage("nick") private var nick = ""
  @State(saved: false) private var title = "Untitled"
  @State(saved: false) private var divisor = ""
  @State private var password = ""
  @AppStorage("motto") private var motto = ""

  var body: some View {
    input(.id("nick")).bind($nick)
    input(.id("title")).bind($title)
    input(.id("password"), .type(.password)).bind($password)
    input(.id("motto"), .value(motto)).on(.change) { motto = $0.value }
    input(.id("divisor")).bind($divisor)
    output { "\(nick)|\(title)|\(password.count)|\(motto)|\(100 / (Int(divisor) ?? 1))" }
  }
}

/// Forms that empty themselves. A restore changes a text beside the first and one in the second.
private struct Board: View {
  @Environment(\.restoration) private var restoration
  @State private var posts: [String] = []

  var body: some View {
    let status = restoration == nil ? "Fresh" : "Restored"
    p { status }
    form { input(.name("post")) }
      .on(.submit.resettingForm()) { fields in posts.append(fields["post"] ?? "") }
    form {
      input(.name("reply"))
      p { status }
    }
    .on(.submit.resettingForm()) { fields in posts.append(fields["reply"] ?? "") }
    output { posts.joined(separator: "|") }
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
