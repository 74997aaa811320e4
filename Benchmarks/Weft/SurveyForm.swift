import Weft

/// A validated form with sixteen fields in each section, all bound to one model.
struct SurveyForm: View {
  struct Answers: Codable, Equatable {
    var name = ""
    var street = ""
    var city = ""
    var region = ""
    var postcode = ""
    var country = ""
    var company = ""
    var department = ""
    var role = ""
    var manager = ""
    var project = ""
    var budget = ""
    var reference = ""
    var contact = ""
    var reason = ""
    var notes = ""
  }

  struct Survey: Codable, Equatable {
    var sections: [Answers]
  }

  @State private var survey: Survey

  init(sectionCount: Int) {
    _survey = State(
      initialValue: Survey(sections: Array(repeating: Answers(), count: sectionCount)))
    self.sectionCount = sectionCount
  }

  private let sectionCount: Int

  var body: some View {
    form {
      ForEach(0..<sectionCount) { AnswerFields(answers: $survey.sections[$0], number: $0) }
      button { "Send" }
    }
    .bind($survey) { _ in }
  }
}

private struct AnswerFields: View {
  @Binding var answers: SurveyForm.Answers
  let number: Int

  var body: some View {
    fieldset {
      field("name", $answers.name)
      field("street", $answers.street)
      field("city", $answers.city)
      field("region", $answers.region)
      field("postcode", $answers.postcode)
      field("country", $answers.country)
      field("company", $answers.company)
      field("department", $answers.department)
      field("role", $answers.role)
      field("manager", $answers.manager)
      field("project", $answers.project)
      field("budget", $answers.budget)
      field("reference", $answers.reference)
      field("contact", $answers.contact)
      field("reason", $answers.reason)
      field("notes", $answers.notes)
    }
  }

  private func field(_ name: String, _ text: Binding<String>) -> some View {
    div {
      label(.for("\(name)\(number)")) { name }
      input(.id("\(name)\(number)")).bind(text.validated(.required, .length(2...40)))
    }
  }
}
