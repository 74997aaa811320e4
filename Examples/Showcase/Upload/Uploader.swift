import Weft

/// Takes files by picker or by drop, shows how far each has come, and hands them back.
struct Uploader: View {
  @Uploads(
    maxSize: .megabytes(250), maxCount: 5,
    accept: ["image/*", "video/*", ".pdf", ".zip", ".csv", ".txt"])
  var uploads
  @Environment(\.download) var download

  var body: some View {
    let files = uploads.compactMap(\.file)

    section(.class("card uploader")) {
      label(.class("drop-zone")) {
        input(.id("files")).upload(to: $uploads)
        strong { "Drop files here, or choose them" }
        small { "Up to 5 images, videos, PDF, ZIP, CSV or text files, of 250 MB each" }
      }
      .dropZone(for: $uploads)

      ul(.class("uploads")) {
        ForEach(uploads) { UploadRow(upload: $0) }
      }

      footer {
        p(.id("total"), .role("status")) { total(of: files) }
        button(.class("button"), .disabled(files.isEmpty)) { "Save the list" }
          .on(.click) { download("uploads.txt", text: listing(of: files)) }
      }
    }
  }

  private func total(of files: [UploadedFile]) -> String {
    guard !files.isEmpty else { return "Files are deleted when you leave this page." }
    let size = FileSize.bytes(files.map(\.size.bytes).reduce(0, +))
    return "\(files.count) \(files.count == 1 ? "file" : "files") on the server, \(size)"
  }

  private func listing(of files: [UploadedFile]) -> String {
    files.map { "\($0.name) (\($0.size))\n" }.joined()
  }
}
