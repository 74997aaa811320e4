@_exported import WeftCore
@_exported import WeftHTML
@_exported import WeftLive
