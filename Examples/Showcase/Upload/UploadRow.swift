import Weft

/// One file. It is `Equatable`, so the progress of another file does not render it.
struct UploadRow: View, Equatable {
  let upload: Upload
  @Environment(\.download) var download

  var body: some View {
    let percent = Int(upload.progress * 100)
    let removal = upload.state == .uploading ? "Cancel" : "Remove"

    li(.class("done", if: upload.state == .done), .class("failed", if: upload.failure != nil)) {
      div {
        strong { upload.name }
        switch upload.state {
        case .uploading:
          small { "\(percent)% of \(upload.size)" }
          progress(.value("\(percent)"), .max(100), .aria("label", upload.name))
        case .done:
          small { "\(upload.size)" }
        case .failed(let failure):
          small(.role("alert")) { failure.description }
        }
      }
      if let file = upload.file {
        button(.aria("label", "Download \(file.name)")) { "Download" }
          .on(.click) { download(file) }
      }
      button(.aria("label", "\(removal) \(upload.name)")) { removal }
        .on(.click) { upload.remove() }
    }
  }
}
