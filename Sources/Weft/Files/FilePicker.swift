/// A place to choose or drop files, with a list of those that are on their way or have arrived.
///
/// ```swift
/// @Uploads(maxCount: 4, accept: ["image/*"]) private var photos
///
/// var body: some View { FilePicker("Photos", uploads: $photos) }
/// ```
public struct FilePicker: View {
  private let title: LocalizedStringKey
  private let prompt: Text?
  private let uploads: () -> Uploads
  @UniqueID private var id
  @Environment(\.self) private var environment

  /// Creates a picker. `prompt` says what it takes.
  public init(_ titleKey: LocalizedStringKey, uploads: Uploads, prompt: Text? = nil) {
    title = titleKey
    self.prompt = prompt
    // As a property, the uploads would become this view's own state.
    self.uploads = { uploads }
  }

  /// Creates a picker whose title is not translated.
  @_disfavoredOverload
  public init(_ title: some StringProtocol, uploads: Uploads, prompt: Text? = nil) {
    self.init(LocalizedStringKey(verbatim: title), uploads: uploads, prompt: prompt)
  }

  /// A file `input` in a drop zone, and the list.
  public var body: some View {
    let uploads = uploads()
    div {
      label(.class("weft-drop-zone")) {
        input(.aria("labelledby", id), .aria("describedby", "\(id)-0")).upload(to: uploads)
        Image(systemName: "square.and.arrow.up")
        strong(.id(id)) { Text(title) }
        small(.id("\(id)-0")) {
          prompt
            ?? Text(
              own: uploads.maxCount == 1
                ? "Choose a file, or drop it here" : "Choose files, or drop them here")
        }
      }
      .dropZone(for: uploads)
      ul { ForEach(uploads.wrappedValue, content: row).keyed(as: .row) }
    }
    .themed("weft-files weft-fill-x", by: .content)
  }

  private func row(for upload: Upload) -> some View {
    li {
      Image(systemName: upload.failure == nil ? "doc" : "exclamationmark.triangle")
      span { upload.name }
      switch upload.state {
      case .uploading:
        progress(.class("weft-progress"), .value("\(upload.progress)"), .aria("label", upload.name))
      case .done: small { "\(upload.size)" }
      case .failed(let failure): small(.role("alert")) { environment.own(failure.message) }
      }
      button(
        .type(.button), .class("weft-icon-button"),
        .aria("label", environment.own("Remove \(upload.name)"))
      ) { Image(systemName: "xmark") }
      .on(.click.ignoringFields()) { upload.remove() }
    }
  }
}

extension FilePicker: BuiltInView {
  package static var pathStep: String { "FilePicker" }
}
