import Weft

struct TransferPages: Routes {
  var routes: some Routes {}
}
