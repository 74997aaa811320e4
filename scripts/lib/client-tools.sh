# Puts the pinned TypeScript, Biome and esbuild on PATH. Only those who change the client need them.

client_tools="$PWD/.build/client-tools"
if [ ! -x "$client_tools/bin/esbuild" ]; then
  if ! command -v micromamba >/dev/null; then
    echo "This needs micromamba, to install typescript, biome and esbuild from conda-forge." >&2
    exit 1
  fi
  micromamba create --quiet --yes --prefix "$client_tools" --channel conda-forge \
    typescript=5.9.3 biome=2.4.10 esbuild=0.28.0
fi
PATH="$client_tools/bin:$PATH"
export CONDA_PREFIX="$client_tools"
