@_exported import WeftCore
@_exported import WeftHTML
