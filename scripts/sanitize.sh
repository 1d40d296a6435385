#!/usr/bin/env bash
# Builds the kernel with GCC's sanitisers and runs its tests. Usage: sanitize.sh address|thread
set -euo pipefail
cd "$(dirname "$0")/.."

case "$1" in
address)
    sanitisers=address,undefined runtime=libasan.so
    tests=(tests/engine/test_kernel_fuzz.py tests/words/test_index.py -k "not processes")
    ;;
thread)
    sanitisers=thread runtime=libtsan.so
    tests=(tests/engine/test_{simulation,pre_endgame,endgame}.py -k "thread or stop")
    ;;
esac

python=.venv/bin/python
"$python" -m pip install --quiet --no-deps --upgrade --target "build/$1" . \
    -C "build-dir=build/$1-objects" -C "cmake.define.LEXIKO_SANITIZE=$sanitisers"

# -S keeps the editable install, and so the ordinary kernel, out of the way.
PYTHONPATH="build/$1:$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')" \
    LD_PRELOAD="$(c++ -print-file-name="$runtime") $(c++ -print-file-name=libstdc++.so)" \
    ASAN_OPTIONS=detect_leaks=0 TSAN_OPTIONS=halt_on_error=1 \
    setarch --addr-no-randomize "$python" -S -m pytest -q --capture=sys "${tests[@]}"
