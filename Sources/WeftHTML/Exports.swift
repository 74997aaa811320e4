@_exported import WeftCore
