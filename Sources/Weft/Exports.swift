@_exported import WeftServer
@_exported import WeftUI
