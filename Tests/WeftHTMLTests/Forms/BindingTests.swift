import Testing
import WeftTesting

private enum Cloth: String, CaseIterable, FieldValue {
  case linen, silk, wool
}

private func options(_ cloths: [Cloth] = Cloth.allCases) -> some View {
  ForEach(cloths, id: \.self) { cloth in option { cloth.rawValue }.tag(cloth) }
}

private func boxes() -> some View {
  ForEach(Cloth.allCases, id: \.self) { input(.id($0.rawValue)).tag($0) }
}

@Suite struct BindingTests {
  @Test func textAndTextareaFollowEachOther() async throws {
    let page = try await TestPage {
      OneField(value: "a") { text in
        input().bind(text)
        textarea().bind(text)
      }
    }
    try await page.type("<b>", into: "input")
    #expect(try page.find("textarea").value == "<b>")
    try await page.type("two", into: "textarea")
    #expect(try page.find("input").value == "two")
  }

  @Test func anAuthorsHandlerFindsTheValueChanged() async throws {
    var seen: [String] = []
    let page = try await TestPage {
      OneField(value: "") { text in input().on(.input) { seen.append(text.wrappedValue) }.bind(text)
      }
    }
    try await page.type("a", into: "input")
    #expect(seen == ["a"])
  }

  @Test func aPasswordIsNotSentBackButCanBeCleared() async throws {
    let page = try await TestPage {
      OneField(value: "") { text in
        input(.type(.password)).bind(text)
        button { "Clear" }.on(.click) { text.wrappedValue = "" }
      }
    }
    try await page.type("hunter2", into: "input")
    #expect(try page.find("input").value == "hunter2")
    #expect(try page.find("input")["value"] == nil)
    try await page.click(button: "Clear")
    #expect(try page.find("input").value == "")
  }

  @Test func aBindingThatRefusesOrChangesAnEditShowsItsOwnValue() async throws {
    let page = try await TestPage {
      OneField(value: "") { text in
        input().bind(
          Binding(
            get: { text.wrappedValue }, set: { text.wrappedValue = $0.prefix(2).uppercased() }))
      }
    }
    for typed in ["ab", "ABc"] {
      try await page.type(typed, into: "input")
      #expect(try page.find("input").value == "AB")
    }
  }

  @Test func anEnumIsTypedInAnyCase() async throws {
    let page = try await TestPage { OneField(value: Cloth.linen) { input().bind($0) } }
    #expect(try await page.enter(" Silk ") == "silk")
    #expect(try await page.enter("tin") == "That is not one of the allowed values.")
  }

  @Test func aCheckboxIsABoolean() async throws {
    let page = try await TestPage { OneField(value: true) { input(.value("yes")).bind($0) } }
    try await page.check("input[type=checkbox][value=yes]", false)
    #expect(try page.find("output").text == "false")
  }

  @Test func aSelectShowsNothingUntilAnOptionHasItsValue() async throws {
    let page = try await TestPage {
      OneField(value: Cloth?.none) { select { options() }.bind(selection: $0) }
    }
    #expect(try page.find("select").value == "")
    try await page.select("silk", in: "select")
    #expect(try page.find("output").text.hasSuffix("Cloth.silk)"))
    #expect(try page.findAll("option").map(\.text) == ["linen", "silk", "wool"])
  }

  @Test func anOptionCanStandForNil() async throws {
    let page = try await TestPage {
      OneField(value: Cloth?(.silk)) { cloth in
        select {
          option { "None" }.tag(Cloth?.none)
          options()
        }.bind(selection: cloth)
      }
    }
    try await page.select("None", in: "select")
    #expect(try page.find("output").text == "nil")
    #expect(try page.findAll("option").count == 4)
  }

  @Test func anOptionThatWentWhileItWasPickedIsNotTaken() async throws {
    let page = try await TestPage {
      OneField(value: (cloth: Cloth.linen, all: Cloth.allCases)) { state in
        select { options(state.wrappedValue.all) }.bind(selection: state.cloth)
        button { "Drop" }.on(.click) { state.wrappedValue.all = [.linen, .wool] }
      }
    }
    page.link.hold(.frames)
    try await page.click(button: "Drop")
    try await page.select("silk", in: "select")
    try await page.releaseLink()
    #expect(try page.find("select").value == "linen")
    #expect(try page.find("option[selected]").text == "linen")
  }

  @Test func aSetIsAMultipleSelectOrAGroupOfCheckboxes() async throws {
    let page = try await TestPage {
      OneField(value: Set([Cloth.linen])) { cloths in
        select { options() }.bind(selection: cloths)
        fieldset { boxes() }.bind(selection: cloths)
      }
    }
    try await page.select("silk", "wool", in: "select[multiple]")
    #expect(try page.findAll("[type=checkbox]:checked").map { $0["id"] } == ["silk", "wool"])
    try await page.check("#silk", false)
    #expect(try page.findAll("option:checked").map(\.text) == ["wool"])
  }

  @Test func eachRadioGroupHasANameAndOneValue() async throws {
    let page = try await TestPage {
      OneField(value: Cloth.linen) { cloth in
        fieldset { boxes() }.bind(selection: cloth)
        div { ForEach(Cloth.allCases, id: \.self) { input().tag($0) } }.bind(selection: cloth)
      }
    }
    try await page.check("#wool")
    #expect(try page.findAll("[type=radio]:checked").map(\.value) == ["wool", "wool"])
    #expect(try Set(page.findAll("input").map { $0["name"] }).count == 2)
  }

  @Test func aTagOfAnotherTypeIsAnError() {
    let view = select { option().tag(1) }.bind(selection: .constant("one"))
    let error = #expect(throws: (any Error).self) { try view.renderHTML() }
    #expect("\(error.map { "\($0)" } ?? "")".hasPrefix("A tag of type Int is not inside"))
  }

  @Test func aDebouncedBindingWaitsForAPause() async throws {
    let page = try await TestPage {
      OneField(value: "") { input().bind($0.paced(.debounce(.milliseconds(300)))) }
    }
    try await page.type("a", into: "input")
    #expect(try page.find("output").text == "")
    try await page.advanceClock(by: .milliseconds(300))
    #expect(try page.find("output").text == "a")
  }
}
