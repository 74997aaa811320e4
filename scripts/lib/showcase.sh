# Installs missing system packages, and builds .build/release/Showcase. Source it from the root.
. scripts/lib/system-packages.sh
install_build_packages

# An incremental build can leave a module with code that it inlined from an older source. So the
# objects are kept only while the compiler and all of Weft's sources are the same, byte for byte.
sources=$({
  swift --version 2>&1
  find Package.swift Sources -type f | LC_ALL=C sort | xargs cksum
} | cksum)
if [ "$sources" != "$(cat .build/release-sources 2>/dev/null)" ]; then
  rm -rf .build/release/*.build .build/release/Modules .build/release/Showcase
  mkdir -p .build
  echo "$sources" >.build/release-sources
fi
swift build --configuration release --product Showcase >&2
