import Weft

/// A nested part of the model, selects, numbers and a slider.
struct WorkshopFields: View {
  @Binding var account: Account

  var body: some View {
    fieldset {
      legend { "Your workshop" }
      Labeled("City", id: "city") { input($0).bind($account.address.city) }
      Labeled("Country", id: "country") {
        select($0) {
          ForEach(Account.Country.allCases, id: \.self) { country in
            option { country.rawValue }.tag(country)
          }
        }
        .bind(selection: $account.address.country.validated(.required))
      }
      Labeled("About it", id: "about") {
        textarea($0).bind($account.about.validated(.length(...500)))
      }
      Labeled("Crafts", id: "crafts") {
        select($0) {
          ForEach(Account.Craft.allCases, id: \.self) { craft in
            option { craft.rawValue }.tag(craft)
          }
        }
        .bind(selection: $account.crafts)
      }
      Labeled("Looms", id: "looms") { input($0, .type(.number)).bind($account.looms, in: 0...500) }
      Labeled("Hourly rate", id: "rate") { input($0).bind($account.hourlyRate, in: 0...) }
      Labeled("Hours a week: \(account.weeklyHours)", id: "hours") {
        input($0, .type(.range))
          .bind($account.weeklyHours.paced(.throttle(.milliseconds(100))), in: 1...60)
      }
    }
  }
}
