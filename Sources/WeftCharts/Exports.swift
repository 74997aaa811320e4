@_exported import WeftUI
