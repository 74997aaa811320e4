#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// What the sign-up form edits.
struct Account: Codable, Equatable {
  enum Plan: String, CaseIterable, Codable {
    case hobby = "Hobby"
    case studio = "Studio"
    case mill = "Mill"
  }

  enum Craft: String, CaseIterable, Codable {
    case weaving = "Weaving"
    case spinning = "Spinning"
    case dyeing = "Dyeing"
    case knitting = "Knitting"
  }

  enum Country: String, CaseIterable, Codable {
    case germany = "Germany"
    case india = "India"
    case peru = "Peru"
    case scotland = "Scotland"
  }

  struct Address: Codable, Equatable {
    var city = ""
    var country: Country?
  }

  struct Teammate: Codable, Equatable, Identifiable {
    let id: Int
    var email = ""
  }

  var name = ""
  var username = ""
  var email = ""
  var birthday: Date?
  var password = ""
  var confirmation = ""
  var address = Address()
  var about = ""
  var crafts: Set<Craft> = []
  var looms: Int?
  var hourlyRate: Decimal?
  var weeklyHours = 10
  var plan = Plan.hobby
  var firstCall: Date?
  var teammates: [Teammate] = []
  var acceptsTerms = false

  mutating func addTeammate() {
    teammates.append(Teammate(id: (teammates.last?.id ?? 0) + 1))
  }
}
