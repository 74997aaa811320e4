@_exported import WeftCharts
@_exported import WeftServer
@_exported import WeftUI
