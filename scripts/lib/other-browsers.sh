# Makes sure that there are a WebKit and a Firefox, and puts the pytest that drives them on PATH.

. scripts/lib/python-tools.sh

install_packages webkit2gtk-driver xvfb xauth dbus-x11
command -v firefox >/dev/null || install_packages firefox-esr
use_python_tools Tests/Browser/requirements-others.txt others-venv
