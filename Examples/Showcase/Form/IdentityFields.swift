import Weft

/// Text, passwords and a date, with field, cross-field and async rules.
struct IdentityFields: View {
  @Binding var account: Account
  @Environment(\.clock) var clock

  var body: some View {
    fieldset {
      legend { "You" }
      Labeled("Name", id: "name") {
        input($0, .autocomplete("name")).bind($account.name.validated(.required))
      }
      div(.class("field")) {
        span { "As the server has it" }
        output(.id("name-echo"), .for("name"), .aria("live", "off")) { account.name }
      }
      Labeled("User name", id: "username") {
        input($0, .autocomplete("username"), .placeholder("Try “admin”")).bind(username)
      }
      Labeled("E-mail", id: "email") {
        input($0, .type(.email), .placeholder("Try taken@example.org"))
          .bind($account.email.validated(.required, .email))
      }
      Labeled("Password", id: "password") {
        input($0, .type(.password), .autocomplete("new-password"))
          .bind($account.password.validated(.required, .length(8...)))
      }
      Labeled("Password again", id: "confirmation") {
        input($0, .type(.password), .autocomplete("new-password")).bind(
          $account.confirmation.validated(
            .check("The passwords differ.") { $0 == account.password })
        )
      }
      Labeled("Birthday", id: "birthday") { input($0).bind($account.birthday, in: ...clock.date) }
    }
  }

  private var username: Binding<String> {
    $account.username.paced(.debounce(.milliseconds(300))).validated(
      .required, .length(3...20),
      .check("That name is taken.") { try await Members(clock: clock).isFree(username: $0) })
  }
}
