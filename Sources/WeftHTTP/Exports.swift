@_exported import WeftCrypto
