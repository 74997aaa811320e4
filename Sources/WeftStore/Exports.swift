@_exported import WeftCrypto
@_exported import WeftLive
@_exported import WeftSystem
