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
  /// Nil once the view has gone.
  var handler: (uploads: Uploads, site: ViewSite, action: (UploadedFile) async throws -> Void)?

  func release() {
    handler = nil
  }

  /// What to do about a finished upload, if it is one of this observer's.
  func work(for upload: Upload) -> (() async -> Void)? {
    guard let (uploads, site, action) = handler, let file = upload.file,
      uploads.wrappedValue.contains(where: { $0.id == upload.id })
    else { return nil }
    return { await site.start { try await action(file) }.value }
  }
}
