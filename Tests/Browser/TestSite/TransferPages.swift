import Weft

struct TransferPages: Routes {
  var routes: some Routes {
    Page("/transfers") { Inbox() }
  }
}

struct Inbox: View {
  @Uploads(maxSize: .megabytes(250), maxCount: 4) var uploads
  @Environment(\.download) var download
  @State var clicks = 0
  @State var paths: [String] = []

  var body: some View {
    div(.id("zone")) { input(.id("files")).upload(to: $uploads) }
      .dropZone(for: $uploads)
      .onUpload(to: $uploads) { paths.append($0.path) }
    ForEach(uploads) { upload in
      p(.class("upload"), .data("progress", "\(upload.progress)")) {
        "\(upload.name): \(upload.failure?.description ?? "\(upload.state)")"
      }
    }
    output(.id("paths")) { paths.joined(separator: "\n") }
    button(.id("count")) { "\(clicks)" }.on(.click) { clicks += 1 }
    button(.id("clear")) { "Clear" }.on(.click) { $uploads.removeAll() }
    button(.id("text")) { "Text" }.on(.click) { download("Grüße; 100% 日本.csv", text: "ä,b\r\n") }
    button(.id("file")) { "File" }
      .on(.click) { download("copy.bin", contentsOfFile: paths.last ?? "") }
  }
}
