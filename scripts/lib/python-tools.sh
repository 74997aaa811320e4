# Puts the pinned pytest, Playwright and Ruff on PATH, from a virtual environment in .build.

. scripts/lib/system-packages.sh

venv="$PWD/.build/venv"
# The copy is made last, so an installation that was cut short is done again.
if ! cmp -s Tests/Browser/requirements.txt "$venv/requirements.txt"; then
  install_packages python3 python3-venv
  python3 -m venv "$venv"
  "$venv/bin/pip" install --quiet --disable-pip-version-check -r Tests/Browser/requirements.txt
  cp Tests/Browser/requirements.txt "$venv/requirements.txt"
fi
PATH="$venv/bin:$PATH"
