@_exported import WeftLog
@_exported import WeftSystem
