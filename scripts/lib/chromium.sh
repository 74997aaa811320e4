# Makes sure that there is a Chromium for the browser tests: the system's, or else Playwright's.

. scripts/lib/python-tools.sh

has_chromium() {
  # A snap is confined to its own files, so Playwright cannot drive it.
  [[ $(command -v chromium) == /* && $(command -v chromium) != /snap/* ]] || python - <<'END'
import os, sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    path = playwright.chromium.executable_path
sys.exit(not os.path.exists(path))
END
}

if ! has_chromium; then
  if ! has_apt; then
    echo "Put chromium on PATH, or run: .build/venv/bin/playwright install chromium" >&2
    exit 1
  elif grep -Eqs '^ID(_LIKE)?=.*ubuntu' /etc/os-release; then
    # Ubuntu's package only installs the snap.
    playwright install --with-deps chromium
  else
    install_packages chromium
  fi
fi

# Chromium without its window takes less than half the CPU, so most tests prefer it.
if has_apt && apt-cache show chromium-headless-shell >/dev/null 2>&1; then
  install_packages chromium-headless-shell
fi
