import Weft

struct ElementPages: Routes {
  var routes: some Routes {}
}
