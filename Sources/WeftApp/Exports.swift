@_exported import WeftHTTP
@_exported import WeftSharing
@_exported import WeftStore
