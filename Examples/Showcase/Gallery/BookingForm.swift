import Weft

#if canImport(FoundationEssentials)
  import FoundationEssentials
#else
  import Foundation
#endif

/// A form that is bound to a model, with a field of each kind.
struct BookingForm: View {
  private struct Booking: Codable, Equatable {
    var email = ""
    var password = ""
    var guests = 2
    var time: Date?
    var occasion = "Dinner"
    var isOutside = false
    var wishes = ""
  }

  @State private var booking = Booking()
  @State private var isBooked = false
  @Environment(\.clock) private var clock

  var body: some View {
    Form($booking) {
      account
      visit
      HStack(spacing: 8) {
        Button("Book a table", role: .submit)
        Button("Reset", role: .reset)
      }
    } onSubmit: { submitted in
      try await clock.sleep(for: .milliseconds(600))
      if submitted.isOutside, submitted.guests > 6 {
        throw FormError("The terrace seats six at most.", on: $booking.guests)
      }
      isBooked = true
    }
    .alert("Your table is booked", isPresented: $isBooked, message: { Text("See you soon.") })
  }

  private var account: some View {
    Section("Account") {
      TextField(
        "E-mail", text: $booking.email.validated(.required, .email), prompt: Text("ada@example.com")
      )
      .textContentType(.emailAddress)
      SecureField("Password", text: $booking.password.validated(.length(8...64)))
        .textContentType(.newPassword)
    }
  }

  private var visit: some View {
    Section("Visit") {
      TextField("Guests", value: $booking.guests, in: 1...12)
      DatePicker("Time", selection: $booking.time.validated(.required), in: clock.date...)
      Picker("Occasion", selection: $booking.occasion) {
        ForEach(["Dinner", "Birthday", "Business"], id: \.self) { Text($0).tag($0) }
      }
      Picker("Seating", selection: $booking.isOutside) {
        Text("Dining room").tag(false)
        Text("Terrace").tag(true)
      }
      .pickerStyle(.radioGroup)
      TextEditor("Wishes", text: $booking.wishes, prompt: Text("Allergies, a high chair…"))
    }
  }
}
