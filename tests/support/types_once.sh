#!/bin/sh
# Fails, and says where, if these C files define a type's name more than once between them.
# They must be formatted, as it knows a definition by its last line.
awk '
    function note(name) {
        if (name in file && file[name] != FILENAME) {
            printf "%s:%d: the type %s is also defined in %s\n", FILENAME, FNR, name, file[name]
            failed = 1
        }
        file[name] = FILENAME
    }
    function last_word(text) {
        sub(/(\[.*\])?( __attribute__.*)?;.*/, "", text)
        sub(/.*[^A-Za-z0-9_]/, "", text)
        return text
    }
    /^typedef (struct|union) [A-Za-z0-9_]+ [A-Za-z0-9_]+;/ { next } # only declared
    /^(struct|union|enum) [A-Za-z0-9_]+ [{]/ { note($2); next }
    /^typedef .*[{] *(\/\*.*)?$/ { open = 1; next }
    /^typedef [^{;]*[(]/ && !/__attribute__/ {
        sub(/[(][*]/, ""); sub(/[()].*/, ";"); note(last_word($0)); next
    }
    /^typedef .*;/ || (open && /^[}]/) { sub(/.*[}]/, ""); note(last_word($0)); open = 0 }
    END { exit failed }
' "$@"
