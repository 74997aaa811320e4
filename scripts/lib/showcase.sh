# Installs missing system packages, and builds .build/release/Showcase. Source it from the root.
. scripts/lib/system-packages.sh
install_build_packages

# An incremental build can leave a module with code that it inlined from an older source.
if [ -n "$(find Sources -name '*.swift' -newer .build/release/Showcase 2>/dev/null)" ]; then
  rm -f .build/release/*.build/*.o
fi
swift build --configuration release --product Showcase >&2
