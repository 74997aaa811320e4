# Puts a Python with the load client's packages on PATH.

if [ "$(uname)" != Linux ]; then
  echo "This needs Linux, where it reads a server's memory and descriptors from /proc." >&2
  exit 1
fi
. scripts/lib/python-tools.sh
use_python_tools Benchmarks/requirements.txt load-venv
