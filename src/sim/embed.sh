#!/bin/sh
# Prints the C tables that src/sim/embedded_files.h declares, from the files named as arguments.
set -eu

# Prints standard input as a C string.
string() {
    echo '(const char[]){'
    od -An -v -to1 | sed "s/ *\([0-7][0-7]*\)/'\\\\\1',/g"
    echo '0}'
}

echo '#include "sim/embedded_files.h"'
echo 'const EmbeddedFile embedded_files[] = {'
for file; do
    case $file in */puzzles/*) continue ;; esac
    printf '{"%s", %s},\n' "$(basename "${file%.*}")" "$(string <"$file")"
done
echo '{0, 0}};'
echo 'const BuiltInPuzzle embedded_puzzles[] = {'
for file; do
    case $file in */puzzles/*) ;; *) continue ;; esac
    printf '{"%s", %s, %s},\n' "$(sed -n 's/^puzzle //p' "$file")" \
        "$(sed -n 's/^task //p' "$file" | tr -d '\n' | string)" "$(string <"$file")"
done
echo '};'
echo 'const int embedded_puzzle_count = COUNT(embedded_puzzles);'
echo '_Static_assert(COUNT(embedded_puzzles) <= MAX_BUILT_IN_PUZZLES, "too many puzzles");'
