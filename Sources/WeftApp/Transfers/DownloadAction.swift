/// Has the visitor's browser save a file, while the page stays as it is.
///
/// ```swift
/// @Environment(\.download) var download
/// …
/// button { "Export" }.on(.click) { download("orders.csv", text: csv) }
/// ```
///
/// The name's extension decides the media type.
public struct DownloadAction {
  fileprivate weak var bridge: BrowserBridge?
  fileprivate let clock: EnvironmentClock

  /// Offers text, as UTF-8.
  public func callAsFunction(_ name: String, text: String) {
    offer(name, .bytes(Array(text.utf8)))
  }

  /// Offers bytes.
  public func callAsFunction(_ name: String, bytes: some Sequence<UInt8>) {
    offer(name, .bytes(Array(bytes)))
  }

  /// Streams a file from disk. It is opened when the browser asks, and a failure is reported then.
  public func callAsFunction(_ name: String, contentsOfFile path: String) {
    offer(name, .file(path: path))
  }

  /// Streams an uploaded file back, under its own name.
  public func callAsFunction(_ file: UploadedFile) {
    offer(file.name, .upload(file))
  }

  private func offer(_ name: String, _ content: DownloadOffer.Content) {
    bridge?.service(DownloadService.self)?
      .add(DownloadOffer(name: FileName.cleaning(name), content: content), clock: clock)
  }
}

extension EnvironmentValues {
  /// Offers a file to the visitor. Call it from a handler or a task.
  public var download: DownloadAction { DownloadAction(bridge: bridge, clock: clock) }
}
