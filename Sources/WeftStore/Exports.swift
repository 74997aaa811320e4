@_exported import WeftSystem
