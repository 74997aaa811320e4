import Weft

/// The controls of one step. They hold no state and make no decision.
struct ScreenView: View {
  let screen: BookingFlow.Screen

  var body: some View {
    switch screen {
    case .guest(let step):
      Form(step.guest) {
        TextField("Name", text: step.name).textContentType(.name)
        TextField("E-mail", text: step.email).textContentType(.emailAddress)
        HStack {
          Spacer()
          Button("Continue", role: .submit)
        }
      } onSubmit: { _ in
        step.next()
      }
    case .stay(let step):
      Form(step.stay) {
        Picker("Cabin", selection: step.stay.cabin) {
          ForEach(Cabin.allCases, id: \.self) { cabin in
            (Text(cabin.rawValue) + Text(" · €\(cabin.price) a night").foregroundStyle(.secondary))
              .tag(cabin)
          }
        }
        .pickerStyle(.radioGroup)
        TextField("Nights", value: step.stay.nights, in: 1...14)
        Toggle("Breakfast, €\(Stay.breakfastPrice) a day", isOn: step.stay.hasBreakfast)
        Total(price: step.price)
        HStack {
          Button("Back", action: step.back)
          Spacer()
          Button("Continue", role: .submit)
        }
      } onSubmit: { _ in
        step.next()
      }
    case .review(let step):
      Summary(booking: step.booking)
      HStack {
        Button("Back", action: step.back)
        Spacer()
        Button("Book", action: step.confirm).buttonStyle(.borderedProminent)
      }
    case .reserving(let step):
      ProgressView(step.activity, value: step.progress)
      Button("Cancel", action: step.cancel)
    case .done(let booking, let finish):
      Text("The cabins are made up, so there is nothing to pay.").foregroundStyle(.secondary)
      Summary(booking: booking)
      Button("Book another", action: finish)
    }
  }
}

private struct Summary: View, Equatable {
  let booking: Booking

  var body: some View {
    VStack(spacing: 12) {
      row("Guest", booking.guest.name)
      row("E-mail", booking.guest.email)
      row("Cabin", booking.stay.cabin.rawValue)
      row("Nights", "\(booking.stay.nights)")
      row("Breakfast", booking.stay.hasBreakfast ? "Yes" : "No")
      Total(price: booking.stay.price)
    }
  }

  private func row(_ name: String, _ value: String) -> some View {
    HStack(alignment: .top) {
      Text(name).foregroundStyle(.secondary).flex(shrink: 0)
      Spacer()
      Text(value).multilineTextAlignment(.trailing)
    }
  }
}

private struct Total: View, Equatable {
  let price: Int

  var body: some View {
    Divider()
    HStack {
      Text("Total")
      Spacer()
      Text("€\(price)").monospacedDigit()
    }
    .font(.headline)
  }
}
