import Foundation
import Weft

/// A page in English, German and Arabic, with plurals, dates and money.
struct Languages: View {
  /// Only this page is translated. An app that is sets its environment's `stringCatalog` at start-up.
  static let catalog = Result { try StringCatalog(bytes: PackageResources.Localizable_xcstrings) }
  private static let names: KeyValuePairs = ["en": "English", "de": "Deutsch", "ar": "العربية"]
  /// 3 June 2030, 12:00 UTC.
  private static let delivery = Date(timeIntervalSince1970: 1_906_718_400)

  @State private var opened: Date
  @State private var count = 1
  @State private var price: Decimal = 1234.5
  @Environment(\.language) private var language
  @Environment(\.setLanguage) private var setLanguage

  init(opened: Date) {
    _opened = State(initialValue: opened)
  }

  var body: some View {
    main {
      header(.class("demo-heading")) {
        h1 { Text("Languages") }
        p { Text("One page in three languages, with plurals, dates and money.") }
      }
      order
    }
    .navigationTitle("Languages · Weft")
  }

  private var order: some View {
    VStack(spacing: 20) {
      Picker("Language", selection: Binding(get: { language }, set: { setLanguage($0) })) {
        ForEach(Array(Self.names), id: \.key) { tag, name in
          Text(name).attributes(.lang(tag)).tag(tag)
        }
      }
      .pickerStyle(.segmented)

      GroupBox {
        Stepper("\(count) bolts in the basket", value: $count, in: 0...200).attributes(
          .id("plural"))
        TextField("Price of a bolt", value: $price, format: .currency(code: "EUR"))
        Divider().margin(.vertical, 8)
        LabeledContent("Total", value: price * Decimal(count), format: .currency(code: "EUR"))
          .attributes(.id("total"))
        LabeledContent("Delivery") { Text(Self.delivery, style: .date) }.attributes(.id("delivery"))
        LabeledContent("Basket opened") { Text(opened, style: .relative) }.attributes(.id("opened"))
      } label: {
        Label("Your order", systemImage: "cart")
      }
    }
  }
}
