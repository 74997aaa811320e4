@_exported import WeftHTML
