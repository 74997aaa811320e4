@_exported import WeftApp
@_exported import WeftCore
@_exported import WeftHTML
@_exported import WeftHTTP
@_exported import WeftLive
@_exported import WeftServer
@_exported import WeftUI
