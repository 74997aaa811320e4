import Weft

/// A form with every kind of field, bound to one model.
struct SignUp: View {
  @Environment(\.clock) var clock
  @State var account = Account()
  @State var welcomed: String?

  var body: some View {
    form(.class("card sign-up")) {
      IdentityFields(account: $account)
      WorkshopFields(account: $account)
      PlanFields(account: $account)

      div(.class("field")) {
        label(.class("choice")) {
          input(.id("terms")).bind(
            $account.acceptsTerms.validated(.required.message("Accept the terms to go on.")))
          "I accept the terms"
        }
        .followedByFieldMessage()
      }
      div(.class("actions")) {
        button(.id("submit"), .class("button primary")) { "Sign up" }
        button(.id("reset"), .class("button"), .type(.reset)) { "Reset" }
        p(.id("welcome"), .role("status")) { welcomed.map { "Welcome, \($0)!" } ?? "" }
      }
    }
    .bind($account, leaveWarning: "Leave without signing up?", onSubmit: signUp)
  }

  private func signUp(_ submitted: Account) async throws {
    welcomed = nil
    guard try await Members(clock: clock).register(submitted) else {
      throw FormError("This address has an account already.", on: $account.email)
    }
    (welcomed, account) = (submitted.name, Account())
  }
}
