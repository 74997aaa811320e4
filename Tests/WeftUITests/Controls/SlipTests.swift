import Foundation
import Testing
import WeftTesting

/// What compiles either works, or is a diagnostic that names the remedy.
@Suite struct SlipTests {
  @Test func aViewOfTheKitInTheWrongPlace() {
    #expect(complaints { Image(systemName: "trash.can") }.contains("Try trash"))
    #expect(complaints { TabView { Text("One") } }.contains("is no Tab"))
    #expect(
      complaints { TabView(selection: .constant(1)) { Tab("One", value: "one") {} } }.contains(
        "`value`"))
    #expect(complaints { Tab("One") {} }.contains("in no TabView"))
    #expect(complaints { ToolbarItem { Text("One") } }.contains("`.toolbar { }`"))
    #expect(
      complaints { List(["a"], id: \.self, selection: .constant(nil as Int?)) { Text($0) } }
        .contains(
          "`tag`"))
    #expect(
      complaints { ForEach(Icon.names, id: \.self) { Image(systemName: "\($0).fill") } } == "")
  }

  @Test func aButtonWhoseRoleHasNothingToActOn() {
    #expect(complaints { Form { Button("Go", role: .submit) } }.contains("`.onSubmit`"))
    #expect(complaints { Button("Undo", role: .reset) }.contains("`Form($model)`"))
  }

  @Test(arguments: [PickerStyle.radioGroup, .segmented])
  func anOptionWithNoTag(style: PickerStyle) {
    let text = complaints {
      Picker("Size", selection: .constant(1)) {
        Text("Small").tag(1)
        Text("Large")
      }
      .pickerStyle(style)
    }
    #expect(text.contains("tag"))
  }

  @Test func aModifierOnTheWrongElement() {
    #expect(complaints { div {}.presented(.constant(true)) }.contains("Put it on <dialog>"))
    #expect(complaints { div {}.bind(.constant(1)) { _ in } }.contains("Put it on <form>"))
  }

  @Test func aDisabledLinkLeadsNowhere() async throws {
    let page = try await TestPage { Link("Next", destination: "/next").disabled(true) }
    #expect(try page.find("a[aria-disabled=true]")["href"] == nil)
  }

  @Test func aLinkTakesAButtonStyle() async throws {
    let page = try await TestPage {
      Link("Next", destination: "/next").buttonStyle(.borderedProminent)
    }
    #expect(try page.find("a.weft-button.weft-prominent")["href"] == "/next")
  }

  @Test func whiteSpaceMayStandBetweenRows() {
    let text = complaints {
      table {
        tbody {
          tr { td { "a" } }
          "\n  "
          tr { td { "b" } }
        }
      }
    }
    #expect(text == "")
  }

  @Test func aColumnSortsAsTheVisitorReads() async throws {
    struct Names: View {
      let names = ["Zoe", "Émile", "Item 10", "Öl", "Item 2", "adam"]

      var body: some View {
        output { names.sorted(using: [ColumnSort(\.self)]).joined(separator: ",") }
      }
    }
    for (locale, order) in [
      ("de", "adam,Émile,Item 2,Item 10,Öl,Zoe"), ("sv", "adam,Émile,Item 2,Item 10,Zoe,Öl"),
    ] {
      let page = try await TestPage { Names().environment(\.locale, Locale(identifier: locale)) }
      #expect(page.text == order)
    }
  }
}
