import Weft

/// A radio group, a time in the visitor's zone, and rows that come and go.
struct PlanFields: View {
  @Binding var account: Account
  @Environment(\.clock) var clock

  var body: some View {
    fieldset {
      legend { "Your plan" }
      div(.class("field")) {
        span(.id("plan-title")) { "Plan" }
        div(.id("plan"), .role("radiogroup"), .aria("labelledby", "plan-title")) {
          ForEach(Account.Plan.allCases, id: \.self) { plan in
            label(.class("choice")) {
              input().tag(plan)
              plan.rawValue
            }
          }
        }
        .bind(selection: $account.plan)
      }
      Labeled("First call, in your time zone", id: "call") {
        input($0, .type(.datetimeLocal)).bind($account.firstCall, in: clock.date...)
      }
      ForEach($account.teammates) { $teammate in
        Labeled("Teammate’s e-mail", id: "teammate-\(teammate.id)") { id in
          input(id, .type(.email), .autofocus()).bind($teammate.email.validated(.required, .email))
          button(.class("remove"), .type(.button)) { "Remove" }
            .on(.click) { account.teammates.removeAll { $0.id == teammate.id } }
        }
      }
      button(.id("add-teammate"), .class("button"), .type(.button)) { "Add a teammate" }
        .on(.click) { account.addTeammate() }
    }
  }
}
