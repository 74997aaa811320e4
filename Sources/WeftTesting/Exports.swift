@_exported import WeftApp
@_exported import WeftUI
