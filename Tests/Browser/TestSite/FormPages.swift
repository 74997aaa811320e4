import Weft

struct FormPages: Routes {
  var routes: some Routes {}
}
