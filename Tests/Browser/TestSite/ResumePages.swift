import Weft

struct ResumePages: Routes {
  var routes: some Routes {}
}
