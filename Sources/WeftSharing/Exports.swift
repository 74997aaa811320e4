@_exported import WeftCrypto
@_exported import WeftLog
@_exported import WeftSystem
