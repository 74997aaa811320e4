/// The files of a new package.
struct AppTemplate {
  let name: AppName
  let weft: WeftDependency

  /// Each file's path in the package, and its text without the last newline.
  var files: KeyValuePairs<String, String> {
    [
      "Package.swift": manifest,
      ".gitignore": ".build/\n.swiftpm/\n.weft/",
      "Dockerfile": dockerfile,
      ".dockerignore": ".build/\n.git/\n.weft/",
      "Sources/\(name.module)/\(name.type).swift": app,
      "Sources/\(name.module)/HomePage.swift": page,
      "Sources/\(name.module)/app.css": stylesheet,
      "Tests/\(name.module)Tests/HomePageTests.swift": test,
    ]
  }

  private var manifest: String {
    """
    // swift-tools-version: 6.2
    import PackageDescription

    let package = Package(
      name: "\(name.module)",
      platforms: [.macOS(.v15)],
      dependencies: [.package(\(weft.arguments))],
      targets: [
        .executableTarget(
          name: "\(name.module)",
          dependencies: [.product(name: "Weft", package: \(weft.identity.debugDescription))],
          resources: [.embedInCode("app.css")]),
        .testTarget(
          name: "\(name.module)Tests",
          dependencies: ["\(name.module)", .product(name: "WeftTesting", package: \(weft.identity.debugDescription))]),
      ]
    )
    """
  }

  private var dockerfile: String {
    // Docker copies only from the folders that it is given.
    let option = weft.path.map { "--build-context weft=\($0.debugDescription) " } ?? ""
    let copy = weft.path.map { "COPY --from=weft [\".\", \($0.debugDescription)]\n" } ?? ""
    let image = name.module.lowercased()
    return #"""
      # docker build \#(option)-t \#(image) .
      # docker run -p 8080:8080 -v \#(image)-data:/data \#(image)

      FROM swift:6.3-bookworm AS build
      RUN apt-get update && apt-get install -y --no-install-recommends \
        pkg-config libuv1-dev libssl-dev zlib1g-dev libsqlite3-dev
      WORKDIR /build/\#(name.module)
      \#(copy)COPY . .
      RUN swift build -c release --static-swift-stdlib --product \#(name.module)

      FROM debian:bookworm-slim
      RUN apt-get update && apt-get install -y --no-install-recommends \
        ca-certificates libuv1 libssl3 zlib1g libsqlite3-0 libstdc++6 tzdata
      RUN install -d -o 10001 /data
      COPY --from=build /build/\#(name.module)/.build/release/\#(name.module) /app/\#(name.module)
      USER 10001
      ENV SWIFT_BACKTRACE=enable=no
      VOLUME /data
      EXPOSE 8080
      CMD ["/app/\#(name.module)", "--host", "0.0.0.0", "--data-dir", "/data"]
      """#
  }

  private var app: String {
    """
    import Weft

    @main struct \(name.type): App {
      let title = "\(name.module)"

      var head: some View {
        link(.rel("stylesheet"), .href("/app.css"))
      }

      var routes: some Routes {
        Page("/") { HomePage() }
        EmbeddedFile("/app.css", bytes: PackageResources.app_css)
      }
    }
    """
  }

  private var page: String {
    #"""
    import Weft

    struct HomePage: View {
      @State private var count = 0

      var body: some View {
        main {
          h1 { "Welcome to \#(name.module)" }
          p { "Count: \(count)" }
          Button("Add") { count += 1 }
            .buttonStyle(.borderedProminent)
        }
      }
    }
    """#
  }

  private var stylesheet: String {
    """
    :root {
      --weft-accent: #4f46d6;
    }

    @media (prefers-color-scheme: dark) {
      :root {
        --weft-accent: #a29cff;
      }
    }

    main {
      max-width: 32rem;
      margin: 15vh auto;
      padding: 0 1.5rem;
    }

    h1 {
      letter-spacing: -0.02em;
    }
    """
  }

  private var test: String {
    """
    import Testing
    import WeftTesting

    @testable import \(name.module)

    @Test func addRaisesTheCount() async throws {
      let page = try await TestPage(\(name.type)(), at: "/")
      try await page.click(button: "Add")
      #expect(page.text.contains("Count: 1"))
    }

    /// Uses the app as restless visitors would, and prints the shortest way to any bug that it meets.
    @Test func theExplorerFindsNoBug() async throws {
      try await TestPage.explore(\(name.type)(), at: "/")
    }
    """
  }
}
