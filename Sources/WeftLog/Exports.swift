@_exported import WeftLive
