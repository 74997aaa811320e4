import Weft

struct SharingPages: Routes {
  var routes: some Routes {}
}
