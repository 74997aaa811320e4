/// The files that a visitor sends to a view. They stream to temporary files, which go with the view.
///
/// ```swift
/// @Uploads(maxSize: .megabytes(20), maxCount: 5, accept: ["image/*"]) var photos
///
/// var body: some View {
///   input().upload(to: $photos)
///   ForEach(photos) { photo in p { photo.name } }
/// }
/// ```
@propertyWrapper
public struct Uploads: DynamicProperty {
  /// The files go with their process. Only whether there were any is saved, to tell the visitor.
  private struct Files: Codable, PartlySaved {
    var entries: [Upload] = []
    private(set) var hasLostSomething = false

    init() {}

    init(from decoder: any Decoder) throws {
      hasLostSomething = try Bool(from: decoder)
    }

    func encode(to encoder: any Encoder) throws {
      try entries.contains { $0.state == .done }.encode(to: encoder)
    }
  }

  let limits: UploadLimits
  @State private var files = Files()
  @Environment(\.bridge) private var bridge
  @Environment(\.navigator) private var navigator

  private var entries: [Upload] { files.entries }

  /// Creates an empty list, with limits that the server enforces.
  ///
  /// - Parameters:
  ///   - maxSize: The limit for each file.
  ///   - maxCount: How many files the list holds. If that is one, another file replaces it.
  ///   - accept: Extensions and media types, such as `.csv` and `image/*`. Empty accepts any file.
  public init(maxSize: FileSize = .megabytes(10), maxCount: Int = 1, accept: [String] = []) {
    limits = UploadLimits(maxSize: maxSize, maxCount: maxCount, accept: accept)
  }

  /// The uploads, oldest first. Failed ones stay until more files are chosen.
  public var wrappedValue: [Upload] { entries }

  /// What inputs and drop zones send their files to. A child view can take it as a prop.
  public var projectedValue: Uploads { self }

  /// Cancels and removes every upload.
  public func removeAll() {
    for upload in entries { upload.remove() }
  }

  package var maxCount: Int { limits.maxCount }

  var service: UploadService? { bridge?.service(UploadService.self) }

  var isUploading: Bool { entries.contains { $0.state == .uploading } }

  func receive(_ values: [String], from origin: ElementHandle?) throws {
    try service?.add(
      AnnouncedFile.all(in: values), to: $files.entries, limits: limits, from: navigator?.visitor)
    guard let origin else { return }
    bridge?.service(PageFields.self)?.delay(formOf: origin, for: $files.entries.source) {
      [weak service, list = $files.entries] in
      await service?.finish(list) ?? false
    }
  }
}

extension HTMLElement {
  /// Makes this `input` a file input, whose files start to upload as soon as they are chosen.
  public func upload(to uploads: Uploads) -> Self {
    let accepted = uploads.limits.accepted
    return expecting("input", for: "upload(to:)").sending(to: uploads, by: "pick").attributes([
      .attribute("type", "file"), .multiple(uploads.limits.maxCount > 1),
      .attribute("accept", accepted.isEmpty ? nil : accepted.joined(separator: ",")),
    ])
  }

  /// Uploads the files that are dropped on this element.
  ///
  /// While files are held over it, the element has the attribute `data-weft-dragging`.
  public func dropZone(for uploads: Uploads) -> Self {
    sending(to: uploads, by: "drop")
  }

  private func sending(to uploads: Uploads, by gesture: String) -> Self {
    var origin: ElementHandle?
    return attributes([.behavior(UploadService.module, gesture), .unsaved(uploads.isUploading)])
      .onWrite { origin = $0.currentElement }
      .listening(for: Trigger(name: TransferNames.filesEvent)) { values in
        try uploads.receive(values, from: origin)
        return nil
      }
  }
}

extension View {
  /// Starts `action` for each of the uploads as its last byte arrives.
  ///
  /// Like any handler it runs to its end, and the upload's file stays on disk until then.
  public func onUpload(
    to uploads: Uploads, perform action: @escaping (UploadedFile) async throws -> Void
  ) -> some View {
    EffectView(self) { writer in
      let observer = writer.resource(UploadObserver.self)
      observer.handler = (uploads, writer.site, action)
      uploads.service?.add(observer)
    }
  }
}

/// One use of `onUpload`.
final class UploadObserver: ViewResource {
  /// This is nil once the view has gone.
  var handler: (uploads: Uploads, site: ViewSite, action: (UploadedFile) async throws -> Void)?

  func release() {
    handler = nil
  }

  /// What to do about a finished upload, if it is one of this observer's.
  func work(for upload: Upload) -> (() async -> Void)? {
    handler?.site.refreshClosures()
    guard let (uploads, site, action) = handler, let file = upload.file,
      uploads.wrappedValue.contains(where: { $0.id == upload.id })
    else { return nil }
    return { await site.start { try await action(file) }.value }
  }
}

extension Uploads: InspectableWrapper {
  package var inspected: Any { wrappedValue.map(\.name) }
}
