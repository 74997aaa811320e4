import Weft

struct ListPages: Routes {
  var routes: some Routes {}
}
