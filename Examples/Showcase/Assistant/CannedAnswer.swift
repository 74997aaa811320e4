/// Stands in for a language model, with a few answers that were written beforehand.
struct CannedAnswer {
  let question: String
  /// A question that has this word gets this answer.
  let keyword: String
  let text: String

  /// Returns the rest of the answer in pieces of a few characters, as a model would send them.
  static func tokens(answering question: String, after start: String) -> [String] {
    let question = question.lowercased()
    let text = all.first { question.contains($0.keyword) }?.text ?? fallback
    let rest = Array(text.dropFirst(start.count))
    return stride(from: 0, to: rest.count, by: 5).map { String(rest[$0...].prefix(5)) }
  }

  static let all = [
    CannedAnswer(
      question: "Which fabric suits a summer shirt?", keyword: "shirt",
      text: """
        Choose **linen** if the shirt is for real heat. It dries fast, stands away from the skin \
        and gets softer with every wash. If creases bother you, take a *light cotton* instead.

        ## How they compare

        | Fabric | Creases | Price |
        |---|---|--:|
        | Linen | Easily | €24 |
        | Cotton | A little | €16 |
        | Silk | Hardly | €41 |

        ## Before you cut

        - [x] Measure the chest and the sleeve
        - [x] Buy a tenth more than the pattern asks for
        - [ ] Wash it once, since linen shrinks

        > Press linen while it is still damp, and from the wrong side.

        The [dashboard](/dashboard) shows what other people buy.
        """),
    CannedAnswer(
      question: "How do I stream an answer in Weft?", keyword: "stream",
      text: """
        Keep the text in `@State`, and append to it in a task:

        ```swift
        struct Answer: View {
          let question: String
          @State private var text = ""

          var body: some View {
            Markdown(text).task(id: question) {
              text = ""
              for try await token in model.answer(question) { text += token }
            }
          }
        }
        ```

        For each token, Weft then does three things:

        1. It parses the **last block** again, and no other.
        2. It sends what was added, and not the whole paragraph.
        3. It leaves the rest of the page alone, so your selection stays.

        Try it: ask again, and select some words while the answer is still arriving.
        """),
  ]

  private static let fallback = """
    I am only a stand-in, and I know just two things. Ask me about:

    - a summer **shirt**, for a table and a task list
    - how to **stream** an answer, for some code
    """
}
