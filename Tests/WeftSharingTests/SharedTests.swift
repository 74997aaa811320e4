import Testing
import WeftTesting

@Suite struct SharedTests {
  struct Stock {
    var apples = 1
    var pears = 2
  }

  @Test func aReaderRendersOnlyForItsSliceAndChangesCoalesce() async throws {
    let (stock, shown) = (Shared(Stock()), Locked<[Int]>([]))
    let page = try await TestPage {
      SharedReader(stock, select: \.apples) { apples in
        let _ = shown.withLock { $0.append(apples) }
        output { "\(apples)" }
      }
    }
    #expect(page.isLive)
    #expect(try page.log.page(atStep: 0).text == "1")

    stock.update { $0.pears += 1 }
    try await page.settle()
    await withDiscardingTaskGroup { group in
      for _ in 0..<100 { group.addTask { stock.update { $0.apples += 1 } } }
    }
    #expect(try await page.settledText(of: "output") == "101")
    #expect(shown.withLock { $0 } == [1, 101])
  }

  @Test func aReaderFollowsANewKeyPathAndReplays() async throws {
    struct Shelf: View {
      let stock: Shared<Stock>
      @State var showsPears = false
      var body: some View {
        SharedReader(stock, select: showsPears ? \Stock.pears : \Stock.apples) { count in
          output { "\(count)" }
        }
        button { "Pears" }.on(.click) { showsPears = true }
      }
    }
    let stock = Shared(Stock(apples: 10, pears: 20))
    let page = try await TestPage { Shelf(stock: stock) }
    try await page.click(button: "Pears")
    #expect(try page.find("output").text == "20")
    stock.update { $0.pears = 21 }
    #expect(try await page.settledText(of: "output") == "21")

    try await page.withLogFile { file in
      let replayed = try await TestPage.replay(file) { Shelf(stock: Shared(Stock())) }
      #expect(try replayed.find("output").text == "21")
    }
  }

  @Test func aChangeBeforeThePageIsLiveIsNotMissed() async throws {
    let count = Shared(0)
    let page = try await TestPage {
      SharedReader(count) { "\($0)" }.onAppear { count.update { $0 = 1 } }
    }
    #expect(page.text == "1")
  }
}
