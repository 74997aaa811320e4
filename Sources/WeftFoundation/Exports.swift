// Importing this module imports the smallest part of Foundation that the platform offers.
#if canImport(FoundationEssentials)
  @_exported import FoundationEssentials
#else
  @_exported import Foundation
#endif
