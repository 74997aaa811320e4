import Weft

#if canImport(Glibc)
  import Glibc
#else
  import Darwin
#endif

struct SavingPages: Routes {
  var routes: some Routes {
    Page("/saving") { Desk() }
    Page("/saving/consents") { Consents() }
    Page("/saving/pay") { Till() }
    Page("/saving/poison") { Poison() }
  }
}

/// Its controls get their ids in another order when they are all there from the start.
private struct Consents: View {
  @State var isOpen = false
  @State var erases = false
  @State var wantsNews = false
  @State var reason = ""
  @State var name = ""
  @State var sizes = [0, 0]

  var body: some View {
    Toggle("More", isOn: $isOpen)
    if isOpen {
      Toggle("Erase", isOn: $erases)
      TextField("Reason", text: $reason)
      picker("Box", $sizes[0])
    }
    Toggle("News", isOn: $wantsNews)
    TextField("Name", text: $name)
    picker("Shirt", $sizes[1])
    output { "\(erases) \(wantsNews) [\(reason)] [\(name)] \(sizes)" }
  }

  private func picker(_ title: String, _ size: Binding<Int>) -> some View {
    Picker(title, selection: size) { ForEach(0..<2) { Text("\(title) \($0)") } }
      .pickerStyle(.radioGroup)
  }
}

private struct Desk: View {
  struct Login: Codable, Equatable {
    var name = ""
    var password = ""
  }

  @State var count = 0
  @State var login = Login()
  @SceneStorage("note") var note = ""
  @AppStorage("visits") var visits = 0
  @Environment(\.restoration) var restoration
  @Environment(\.checkpoint) var checkpoint
  @Environment(\.clock) var clock
  @State(saved: false) var isStored = false

  var body: some View {
    p(.id("count")) { "\(count)" }
    p(.id("restored")) { restoration.map { $0.mayHaveLostEvent ? "unsure" : "yes" } ?? "no" }
    button(.id("add")) { "Add" }.on(.click) { count += 1 }
    button(.id("slow")) { "Add slowly" }.on(.click) {
      try await clock.sleep(for: .milliseconds(500))
      count += 100
    }
    button(.id("store")) { isStored ? "Stored" : "Store" }.on(.click) {
      try await checkpoint()
      isStored = true
    }
    button(.id("trap")) { "Trap" }.on(.click) { trap() }
    button(.id("visits")) { "\(visits)" }.on(.click) { visits += 1 }
    input(.id("note")).bind($note)
    p(.id("noted")) { note }
    div(.style("height", "3000px")) {}
    input(.id("name")).bind($login.name)
    input(.id("unbound"))
  }
}

private struct Till: View {
  enum Payment: Codable { case open, started, paid }

  @State var payment = Payment.open
  @State var key = Int.random(in: 1...(1 << 40))
  @Environment(\.checkpoint) var checkpoint
  @Environment(\.clock) var clock

  /// The file in which the bank keeps the key of each request.
  private var bank: String { getenv("BANK").map { String(cString: $0) } ?? "/dev/null" }

  var body: some View {
    button(.id("pay")) { "Pay" }.on(.click, perform: pay)
    p(.id("payment")) { "\(payment)" }
      .task {
        guard payment == .started else { return }
        charge(key, at: bank)
        payment = .paid
      }
  }

  private func pay() async throws {
    payment = .started
    try await checkpoint()
    charge(key, at: bank)
    try await clock.sleep(for: .seconds(600))
    payment = .paid
  }
}

/// Its state is harmless until it is restored.
private struct Poison: View {
  @State var isArmed = false
  @State(saved: false) var isStored = false
  @Environment(\.checkpoint) var checkpoint

  var body: some View {
    button(.id("arm")) { isStored ? "Stored" : isArmed ? "Armed" : "Safe" }
      .on(.click) {
        isArmed = true
        try await checkpoint()
        isStored = true
      }
      .task { if isArmed { trap() } }
  }
}

private func charge(_ key: Int, at bank: String) {
  let file = open(bank, O_WRONLY | O_APPEND | O_CREAT, 0o600)
  _ = write(file, "\(key)\n", "\(key)\n".utf8.count)
  _ = close(file)
}

private func trap() {
  preconditionFailure("The test asked for a trap.")
}
