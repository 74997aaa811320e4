@_exported import WeftApp
