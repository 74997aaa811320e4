// swift-tools-version: 6.3
import PackageDescription

// Linux finds these unaided. Asking pkg-config draws a warning, even in apps that do not use them.
#if os(Linux)
  let hiredisConfig: String? = nil
  let cmarkConfig: String? = nil
#else
  let hiredisConfig: String? = "hiredis"
  let cmarkConfig: String? = "libcmark-gfm"
#endif

let package = Package(
  name: "Weft",
  platforms: [.macOS(.v15)],
  products: [
    .library(name: "Weft", targets: ["Weft"]),
    .library(name: "WeftMarkdown", targets: ["WeftMarkdown"]),
    .library(name: "WeftRedis", targets: ["WeftRedis"]),
    .library(name: "WeftTesting", targets: ["WeftTesting"]),
    .executable(name: "weft-cli", targets: ["WeftCLI"]),
  ],
  targets: [
    .systemLibrary(
      name: "CWeftLibUV", pkgConfig: "libuv",
      providers: [.apt(["libuv1-dev", "pkg-config"]), .brew(["libuv", "pkgconf"])]),
    .systemLibrary(
      name: "CWeftOpenSSL", pkgConfig: "openssl",
      providers: [.apt(["libssl-dev"]), .brew(["openssl@3"])]),
    .systemLibrary(
      name: "CWeftZlib", pkgConfig: "zlib", providers: [.apt(["zlib1g-dev"]), .brew(["zlib"])]),
    .systemLibrary(
      name: "CWeftSQLite", pkgConfig: "sqlite3",
      providers: [.apt(["libsqlite3-dev"]), .brew(["sqlite"])]),
    .systemLibrary(
      name: "CWeftHiredis", pkgConfig: hiredisConfig,
      providers: [.apt(["libhiredis-dev"]), .brew(["hiredis"])]),
    .systemLibrary(
      name: "CWeftCMark", pkgConfig: cmarkConfig,
      providers: [.apt(["libcmark-gfm-dev", "libcmark-gfm-extensions-dev"]), .brew(["cmark-gfm"])]),

    .target(name: "CWeftSystem", publicHeadersPath: "."),
    .target(name: "WeftLibC"),
    .target(name: "WeftFoundation"),

    .target(name: "WeftCore"),
    .target(name: "WeftHTML", dependencies: ["WeftCore", "WeftFoundation"]),
    .target(
      name: "WeftUI", dependencies: ["WeftHTML", "WeftLibC"],
      linkerSettings: [.linkedLibrary("_FoundationICU", .when(platforms: [.linux]))]),
    .target(name: "WeftCharts", dependencies: ["WeftUI"]),
    .target(name: "WeftMarkdown", dependencies: ["WeftUI", "CWeftCMark"]),
    .target(name: "WeftLive", dependencies: ["WeftHTML"]),
    .target(name: "WeftCrypto", dependencies: ["CWeftOpenSSL", "WeftFoundation"]),
    .target(name: "WeftHTTP", dependencies: ["WeftCore", "WeftCrypto", "CWeftZlib"]),
    .target(name: "WeftLog", dependencies: ["WeftLive"]),
    .target(name: "WeftSystem", dependencies: ["WeftHTML", "WeftLibC", "CWeftSystem"]),
    .target(name: "WeftStore", dependencies: ["WeftSystem", "WeftLive", "WeftCrypto"]),
    .target(name: "WeftSharing", dependencies: ["WeftSystem", "WeftLog", "WeftCrypto"]),
    .target(name: "WeftApp", dependencies: ["WeftStore", "WeftSharing", "WeftHTTP"]),
    .target(name: "WeftServer", dependencies: ["WeftApp", "CWeftLibUV", "CWeftOpenSSL"]),
    .target(name: "WeftSQLite", dependencies: ["WeftStore", "CWeftSQLite"]),
    .target(name: "WeftRedis", dependencies: ["WeftApp", "CWeftHiredis", "CWeftOpenSSL"]),
    .target(
      name: "WeftTesting", dependencies: ["WeftApp", "WeftUI"],
      // A page's methods stay on the test's actor, so a `@MainActor` test can call them.
      swiftSettings: [.enableUpcomingFeature("NonisolatedNonsendingByDefault")]),
    .target(name: "WeftInspector", dependencies: ["WeftApp"]),
    .target(
      name: "Weft",
      dependencies: ["WeftServer", "WeftUI", "WeftCharts", "WeftInspector", "WeftSQLite"]),
    .executableTarget(name: "WeftCLI", dependencies: ["Weft"]),

    .executableTarget(name: "Counter", dependencies: ["Weft"], path: "Examples/Counter"),
    .executableTarget(name: "TextRenderer", dependencies: ["Weft"], path: "Examples/TextRenderer"),
    .executableTarget(
      name: "Showcase", dependencies: ["Weft", "WeftMarkdown", "WeftRedis"],
      path: "Examples/Showcase",
      resources: [
        "showcase.css", "Form/form.css", "Upload/upload.css", "Interop/interop.css",
        "Interop/chart.js", "Languages/Localizable.xcstrings",
      ].map { .embedInCode($0) }),
    .systemLibrary(name: "CSQLite", path: "Examples/CSQLite", pkgConfig: "sqlite3"),
    .executableTarget(
      name: "Helpdesk", dependencies: ["Weft", "CSQLite"], path: "Examples/Helpdesk",
      exclude: ["README.md"], resources: [.embedInCode("helpdesk.css"), .embedInCode("logo.svg")],
      // As in any other package, only what Weft has made public is within reach.
      packageAccess: false),

    .executableTarget(name: "BenchSite", dependencies: ["Weft"], path: "Benchmarks/Weft"),

    .target(name: "RandomTrees", dependencies: ["WeftHTML"], path: "Tests/Support/RandomTrees"),
    .executableTarget(
      name: "EchoServer", dependencies: ["WeftServer"], path: "Tests/Support/EchoServer"),
    .target(
      name: "Simulation", dependencies: ["WeftTesting", "RandomTrees"],
      path: "Tests/Support/Simulation"),
    .executableTarget(
      name: "SimulationServer", dependencies: ["Simulation", "WeftServer"],
      path: "Tests/Support/SimulationServer"),
    .executableTarget(
      name: "TestSite", dependencies: ["Weft", "RandomTrees"], path: "Tests/Browser/TestSite"),
    .testTarget(
      name: "TestSupport", dependencies: ["WeftTesting"], path: "Tests/Support/TestSupport"),

    .testTarget(name: "WeftCoreTests", dependencies: ["TestSupport", "RandomTrees"]),
    .testTarget(name: "WeftHTMLTests", dependencies: ["WeftTesting", "RandomTrees"]),
    .testTarget(name: "WeftUITests", dependencies: ["WeftTesting"]),
    .testTarget(
      name: "WeftChartsTests", dependencies: ["WeftCharts", "WeftTesting", "RandomTrees"]),
    .testTarget(
      name: "WeftMarkdownTests", dependencies: ["WeftMarkdown", "WeftTesting", "RandomTrees"]),
    .testTarget(name: "WeftLiveTests", dependencies: ["WeftTesting", "RandomTrees"]),
    .testTarget(name: "WeftLogTests", dependencies: ["WeftTesting", "RandomTrees"]),
    .testTarget(name: "WeftSystemTests", dependencies: ["WeftSystem"]),
    .testTarget(name: "WeftSharingTests", dependencies: ["TestSupport"]),
    .testTarget(name: "WeftCryptoTests", dependencies: ["WeftCrypto"]),
    .testTarget(name: "WeftHTTPTests", dependencies: ["WeftHTTP", "CWeftZlib"]),
    .testTarget(name: "WeftAppTests", dependencies: ["TestSupport", "Simulation", "RandomTrees"]),
    .testTarget(name: "WeftServerTests", dependencies: ["WeftServer"]),
    .testTarget(name: "WeftStoreTests", dependencies: ["Weft", "WeftRedis", "TestSupport"]),
    .testTarget(name: "WeftInspectorTests", dependencies: ["Weft", "WeftTesting"]),
    .testTarget(
      name: "WeftTests", dependencies: ["Weft", "WeftTesting"], exclude: ["Formats/Fixtures"]),
    .testTarget(
      name: "WeftTestingTests", dependencies: ["TestSupport"], exclude: ["Logs/PatchLogs"]),
    .testTarget(name: "TestSiteTests", dependencies: ["TestSite", "WeftTesting"]),
    .testTarget(name: "TextRendererTests", dependencies: ["TextRenderer", "WeftTesting"]),
    .testTarget(
      name: "ShowcaseTests", dependencies: ["RandomTrees", "Showcase", "WeftTesting"],
      exclude: ["PatchLogs"]),
    .testTarget(
      name: "HelpdeskTests", dependencies: ["Helpdesk", "WeftTesting"], exclude: ["PatchLogs"],
      packageAccess: false),
  ]
)

// The tests check Weft's own accesses for overlap. In a release that takes a twentieth of the time.
for target in package.targets where target.type == .regular && target.name.hasPrefix("Weft") {
  target.swiftSettings =
    (target.swiftSettings ?? []) + [
      .unsafeFlags(["-enforce-exclusivity=unchecked"], .when(configuration: .release))
    ]
}

// The same checks are quick tests, or for `scripts/fuzz` an executable whose `main` is libFuzzer's.
package.targets.append(
  Context.environment["WEFT_FUZZ"] == nil
    ? .testTarget(
      name: "FuzzTests", dependencies: ["WeftApp", "RandomTrees"], path: "Tests/Fuzz",
      exclude: ["LibFuzzer"])
    : .executableTarget(
      name: "Fuzzer", dependencies: ["WeftApp"], path: "Tests/Fuzz", exclude: ["Seeded"]))

// `scripts/test --strict` sets this. A flag would not reach the outside package that shares its build.
if Context.environment["WEFT_STRICT"] != nil {
  for target in package.targets where target.type != .system && target.name != "CWeftSystem" {
    // Finding the tests needs no index of the system's modules, and the build is quicker without.
    let lean = ["-index-ignore-system-modules"]
    target.swiftSettings =
      (target.swiftSettings ?? []) + [.treatAllWarnings(as: .error), .unsafeFlags(lean)]
  }
}

// SwiftPM compares only the API of products, so `scripts/check-api` has one made of every module.
if Context.environment["WEFT_API"] != nil {
  let modules = package.targets.filter { $0.type == .regular && $0.name.hasPrefix("Weft") }
  package.products.append(.library(name: "WeftModules", targets: modules.map(\.name)))
}
