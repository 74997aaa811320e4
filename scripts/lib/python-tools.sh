# Puts the pinned pytest, Playwright and Ruff on PATH, from a virtual environment in .build.

. scripts/lib/system-packages.sh

# Arguments: a requirements file, and the name of the environment's folder.
use_python_tools() {
  local venv="$PWD/.build/$2"
  # The copy is made last, so an installation that was cut short is done again.
  if ! cmp -s "$1" "$venv/requirements.txt"; then
    install_packages python3 python3-venv
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check -r "$1"
    cp "$1" "$venv/requirements.txt"
  fi
  PATH="$venv/bin:$PATH"
}

use_python_tools Tests/Browser/requirements.txt venv
