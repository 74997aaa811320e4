import Foundation

/// Whether seeded tests take all of their seeds, as under `scripts/test --long`.
package let isLongRun = ProcessInfo.processInfo.environment["WEFT_LONG"] != nil
