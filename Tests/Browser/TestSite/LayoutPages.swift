import Weft

struct LayoutPages: Routes {
  var routes: some Routes {}
}
