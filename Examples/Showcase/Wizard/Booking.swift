/// What the wizard asks for.
struct Booking: Codable, Equatable {
  var guest = Guest()
  var stay = Stay()
}

struct Guest: Codable, Equatable {
  var name = ""
  var email = ""
}

struct Stay: Codable, Equatable {
  static let breakfastPrice = 12

  var cabin = Cabin.forest
  var nights = 2
  var hasBreakfast = false

  var price: Int { nights * (cabin.price + (hasBreakfast ? Self.breakfastPrice : 0)) }
}

enum Cabin: String, CaseIterable, Codable {
  case forest = "Forest hut"
  case lake = "Lake house"
  case summit = "Summit lodge"

  /// In euros, for one night.
  var price: Int {
    switch self {
    case .forest: 80
    case .lake: 120
    case .summit: 160
    }
  }
}
