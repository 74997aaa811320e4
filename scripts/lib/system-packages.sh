# Finds the system packages that are missing, and installs them where there is apt.

has_apt() { command -v apt-get >/dev/null; }

# Succeeds if what this Debian package provides is here, however it was installed.
is_present() {
  case $1 in
  libuv1-dev) pkg-config --exists libuv ;;
  libssl-dev) pkg-config --exists libcrypto ;;
  zlib1g-dev) pkg-config --exists zlib ;;
  libsqlite3-dev) pkg-config --exists sqlite3 ;;
  libhiredis-dev) pkg-config --exists hiredis ;;
  libcmark-gfm-dev) pkg-config --exists libcmark-gfm ;;
  libcmark-gfm-extensions-dev)
    [ -f "$(pkg-config --variable=includedir libcmark-gfm)/cmark-gfm-core-extensions.h" ]
    ;;
  nginx) command -v nginx || [ -x /usr/sbin/nginx ] ;;
  webkit2gtk-driver) command -v WebKitWebDriver ;;
  xvfb) command -v xvfb-run ;;
  dbus-x11) command -v dbus-launch ;;
  python3-venv) python3 -c 'import ensurepip, venv' ;;
  *) command -v "$1" ;;
  esac >/dev/null 2>&1
}

install_packages() {
  local package missing="" sudo=""
  for package in "$@"; do is_present "$package" || missing="$missing $package"; done
  [ -n "$missing" ] || return 0

  if ! has_apt; then
    echo "Install your system's equivalents of these Debian packages, then try again:$missing" >&2
    echo "With Homebrew: brew install libuv openssl@3 zlib sqlite hiredis cmark-gfm pkgconf" >&2
    exit 1
  fi
  if [ "$(id -u)" != 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "Run this as root, then try again: apt-get update && apt-get install$missing" >&2
      exit 1
    fi
    sudo=sudo
  fi
  echo "Installing$missing" >&2
  $sudo apt-get update -qq >&2
  $sudo env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --yes --no-install-recommends $missing >&2
}

install_build_packages() {
  if ! command -v swift >/dev/null; then
    echo "Install Swift 6.3 or later (https://www.swift.org/install), then try again." >&2
    exit 1
  fi
  install_packages pkg-config libuv1-dev libssl-dev zlib1g-dev libsqlite3-dev libhiredis-dev \
    libcmark-gfm-dev libcmark-gfm-extensions-dev
}
