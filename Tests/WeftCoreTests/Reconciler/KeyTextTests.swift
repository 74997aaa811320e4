import Foundation
import Testing

@testable import WeftCore

private struct Person: Hashable, CustomStringConvertible {
  let name: String
  let number: Int
  var description: String { name }
}

private struct TypedID: Hashable { let raw: UUID }

private enum Slot: Hashable, CustomStringConvertible {
  var description: String { "A slot" }

  case free
  case booked(Date, by: String?)
}

private final class Record: Identifiable {
  let id = 7
  var next: Record?
}

/// These spellings are part of the stored formats.
@Suite struct KeyTextTests {
  @Test func keysAreSpelledByTheirValuesAlone() {
    let id = "E621E1F8-C36C-495A-93FC-0C247A3E6E5F"
    let (date, record) = (Date(timeIntervalSinceReferenceDate: 100.125), Record())
    record.next = record
    defer { record.next = nil }
    let spellings: [(Any, String)] = [
      (7, "7"), ("a b", "a b"), (true, "true"), (Int?.none as Any, "nil"), (Int?(7) as Any, "7"),
      (date, "100.125"), (AnyHashable(date), "100.125"), (Date?(date) as Any, "100.125"),
      (TypedID(raw: UUID(uuidString: id)!), id),
      (URL(string: "https://a.test/b")!, "https://a.test/b"),
      (Decimal(string: "1.5")!, "1.5"), (Data([1, 2]), "(1,2)"), (Set([3, 1, 2]), "(1,2,3)"),
      (["a,b", "c"], #"("a,b","c")"#), (Person(name: "Ann", number: 2), #"("Ann",2)"#),
      (Slot.free, "free"), (Slot.booked(date, by: "Bo"), #"booked:(100.125,"Bo")"#), (record, "7"),
      (1..<3, "(1,3)"), (date...date, "(100.125,100.125)"),
      (DateInterval(start: date, duration: 0.5), "(100.125,100.625,0.5)"),
    ]
    #expect(spellings.map { keyText($0.0) } == spellings.map(\.1))
  }

  @Test func objectsWithNoIDAreToldApart() {
    final class Plain: Identifiable { var id: [Plain] { [self] } }
    let (first, second) = (Plain(), Plain())
    #expect(keyText(first) != keyText(second))
    #expect(keyText(ObjectIdentifier(first)) != keyText(ObjectIdentifier(second)))
  }
}
