#!/bin/sh
# Prints the path of a CPython 3.13, which alone can write the bytecode for Lambda's runtime.
# Usage: find-python.sh UV [PYTHON]

uv=$1

offer() {
    "$1" -c 'import sys; assert sys.implementation.cache_tag == "cpython-313"; print(sys.executable)' \
        2>/dev/null && exit 0
}

if [ -n "$2" ]; then
    offer "$2"
    echo "PYTHON313 is $2, which is not a CPython 3.13 that runs." >&2
    exit 1
fi

# pyenv's shim is on PATH even where it refuses to run, so each candidate is tried.
for python in python3.13 python3 "${PYENV_ROOT:-$HOME/.pyenv}"/versions/3.13*/bin/python; do
    offer "$python"
done

echo "No Python 3.13 is installed. Asking uv for one." >&2
"$uv" python install --quiet --no-bin 3.13 && offer "$("$uv" python find --managed-python 3.13)"

echo "The build needs Python 3.13. Install it, or name one: make build PYTHON313=/path/to/python" >&2
exit 1
