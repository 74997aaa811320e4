import Testing
import WeftTesting

/// No action runs on a value that its field does not show.
@Suite struct UnseenValueTests {
  private struct Transfer<Layout: View>: View {
    @State var amount = 0
    @State var sent: [Int] = []
    @ViewBuilder let layout: (Binding<Int>, @escaping () -> Void) -> Layout

    var body: some View {
      layout($amount) { sent.append(amount) }
      output { "\(sent)" }
    }
  }

  /// Types 150 as a person does, so that 15 is the last value that fits.
  private func overfill(_ page: TestPage) async throws {
    for text in ["1", "15", "150"] { try await page.type(text, into: .label("Amount")) }
  }

  @Test(arguments: [true, false]) func aButtonWaitsForTheField(isInForm: Bool) async throws {
    let page = try await TestPage {
      Transfer { amount, send in
        let controls = Group {
          TextField("Amount", value: amount, in: 0...100)
          Button("Send", action: send)
        }
        if isInForm { Form { controls } } else { VStack { controls } }
      }
    }
    try await overfill(page)
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[]")
    #expect(try page.find(".weft-message").text == "The maximum is 100.")
    #expect(page.focused?["aria-invalid"] == "true")

    try await page.type("50", into: .label("Amount"))
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[50]")
  }

  @Test func enterAndASubmitButtonRunOnSubmitOnlyWithAValue() async throws {
    let page = try await TestPage {
      Transfer { amount, send in
        Form {
          TextField("Amount", value: amount, in: 0...100)
          Button("Send", role: .submit)
        }
        .onSubmit(send)
      }
    }
    try await overfill(page)
    try await page.press(.enter, in: .label("Amount"))
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[]")

    try await page.type("7", into: .label("Amount"))
    try await page.press(.enter, in: .label("Amount"))
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[7, 7]")
  }

  @Test func aButtonBesideABoundFormWaitsToo() async throws {
    let page = try await TestPage {
      Transfer { amount, send in
        Form(amount) {
          TextField("Amount", value: amount, in: 0...100)
        } onSubmit: { _ in
        }
        Button("Send", action: send)
      }
    }
    try await overfill(page)
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[]")
  }

  @Test func aButtonWaitsForItsFormsFieldWhoeverOwnsTheState() async throws {
    struct Picker: View {
      @State var amount = 0
      let report: Binding<Int>

      var body: some View {
        TextField("Amount", value: $amount, in: 0...100).onChange(of: amount) {
          report.wrappedValue = amount
        }
      }
    }
    let page = try await TestPage {
      Transfer { amount, send in
        Form {
          Picker(report: amount)
          Button("Send", action: send)
        }
      }
    }
    try await overfill(page)
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[]")
  }

  @Test func aPlainFormWaitsForItsBoundFields() async throws {
    let page = try await TestPage {
      Transfer { amount, send in
        form {
          input(.aria("label", "Amount")).bind(amount, in: 0...100)
          button { "Send" }
        }
        .on(.submit, perform: send)
      }
    }
    try await overfill(page)
    try await page.click(button: "Send")
    #expect(try page.find("output").text == "[]")
  }

  @Test func buttonsThatDoNotUseTheValueStillWork() async throws {
    let page = try await TestPage {
      Transfer { amount, send in
        Form {
          TextField("Amount", value: amount, in: 0...100)
          Button("Cancel", role: .cancel, action: send)
          Button("Most") { amount.wrappedValue = 100 }.ignoringInvalidFields()
        }
        Form { Button("Elsewhere", action: send) }
      }
    }
    try await overfill(page)
    try await page.click(button: "Cancel")
    try await page.click(button: "Elsewhere")
    #expect(try page.find("output").text == "[15, 15]")
    try await page.click(button: "Most")
    #expect(try page.find(.label("Amount")).value == "100")
  }

  @Test func aRowsFieldDoesNotStopAnotherRow() async throws {
    struct Basket: View {
      @State var counts = [1, 2]
      @State var bought: [Int] = []

      var body: some View {
        ForEach(counts.indices, id: \.self) { row in
          TextField("Count \(row)", value: $counts[row])
          Button("Buy \(row)") { bought.append(counts[row]) }
        }
        Button("Buy all") { bought += counts }
        output { "\(bought)" }
      }
    }
    let page = try await TestPage { Basket() }
    try await page.type("x", into: .label("Count 0"))
    for name in ["Buy 0", "Buy 1", "Buy all"] { try await page.click(button: name) }
    #expect(try page.find("output").text == "[2]")
  }

  // MARK: Clicks that waited for a connection

  private struct Checkout: View {
    @State var price = 10
    @State var paid: [Int] = []
    @Environment(\.clock) var clock

    var body: some View {
      Button("Pay \(price)") { paid.append(price) }
      Button("More") { price += 1 }
      output { "\(paid)" }.task {
        try await clock.sleep(for: .seconds(5))
        price = 99
      }
    }
  }

  @Test func aClickIsRefusedIfOthersChangedItsButtonMeanwhile() async throws {
    let page = try await TestPage { Checkout() }
    try await page.disconnect()
    try await page.click(button: "Pay 10")
    try await page.advanceClock(by: .seconds(5))
    try await page.reconnect()
    #expect(try page.find("output").text == "[]")
    #expect(page.notices.last?.contains("changed") == true)
    try await page.click(button: "Pay 99")
    #expect(try page.find("output").text == "[99]")
  }

  @Test func aClickRunsIfOnlyTheTabsOwnEventsChangedIt() async throws {
    let page = try await TestPage { Checkout() }
    try await page.disconnect()
    try await page.click(button: "More")
    try await page.click(button: "Pay 10")
    try await page.reconnect()
    #expect(try page.find("output").text == "[11]")
    #expect(page.notices.isEmpty)
  }

  // MARK: Skipped views

  @Test func aSkippedRowRunsTheLatestClosure() async throws {
    struct Row: View, Equatable {
      let name: String
      let delete: () -> Void

      static func == (a: Self, b: Self) -> Bool { a.name == b.name }

      var body: some View { Button("Delete \(name)", action: delete) }
    }
    struct Names: View {
      @State var names = ["a", "b", "c"]

      var body: some View {
        ForEach(Array(names.enumerated()), id: \.element) { index, name in
          Row(name: name) { names.remove(at: index) }
        }
        output { names.joined() }
      }
    }
    let page = try await TestPage { Names() }
    try await page.click(button: "Delete a")
    try await page.click(button: "Delete b")
    #expect(try page.find("output").text == "c")
  }
}
