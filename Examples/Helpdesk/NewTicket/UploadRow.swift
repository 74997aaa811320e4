import Weft

/// A file of the form's: how far it has come, or why it was refused.
struct UploadRow: View, Equatable {
  let upload: Upload

  var body: some View {
    li {
      span { upload.name }
      switch upload.state {
      case .uploading: progress(.value("\(upload.progress)"), .aria("label", upload.name))
      case .done: small { "\(upload.size)" }
      case .failed(let failure): small(.role("alert")) { failure.description }
      }
      Button("Remove") { upload.remove() }
        .buttonStyle(.borderless)
        .accessibilityLabel("Remove \(upload.name)")
    }
  }
}
