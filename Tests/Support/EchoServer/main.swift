import WeftServer
