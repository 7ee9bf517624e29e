#!/bin/sh
# Prints the C table that src/sim/builtin.h declares, from the drawings named.
set -eu
echo '#include "sim/builtin.h"'
echo 'const Builtin builtin_drawings[] = {'
for file; do
    echo "{\"$(basename "${file%.*}")\", (const char[]){"
    od -An -v -to1 "$file" | sed "s/ *\([0-7][0-7]*\)/'\\\\\1',/g"
    echo '0}},'
done
echo '{0, 0}};'
