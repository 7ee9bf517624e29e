#!/bin/sh
# Fails, and names them, if the object files under a folder use each other in a circle.
find "$1" -name '*.o' -exec nm -A -g -P {} + | awk '
    $3 == "U" { wanted[$1, $2] = 1; next }
    { owner[$2] = $1 }
    END {
        for (want in wanted) {
            split(want, part, SUBSEP)
            if (part[2] in owner)
                print part[1], owner[part[2]]
        }
    }
' | tsort >/dev/null
