import Weft

struct TypingPages: Routes {
  var routes: some Routes {}
}
