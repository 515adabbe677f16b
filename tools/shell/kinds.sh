# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # The variables are those of tools/bench.
# The `kinds` suite of tools/bench: library work that tools/benchmarks/kinds times inside each VM.

# is_kind WORD: whether it names a group, such as Text, or has the form of one of its kinds, such as Text.split.
is_kind() { [[ -e $programs/kinds/${1%%.*}Kinds.java || -e $programs/kinds/since21/${1%%.*}Kinds.java ]]; }

# time_kinds SIDE GROUP: adds lines of "SIDE KIND CHECKSUM NANOSECONDS" to $scratch/kinds. SIDE is as for `compare`.
time_kinds() {
    local words="$1[@]"
    if "${!words}" -cp "$classes/kinds" Kinds "$2" </dev/null >"$scratch/stdout" 2>"$scratch/stderr"; then
        sed "s/^/$1 /" "$scratch/stdout" >>"$scratch/kinds"
    else
        say "this failed: ${!words} -cp $classes/kinds Kinds $2"
        tail -n 5 "$scratch/stderr" >&2
        any_failed=true
    fi
}

# Prints "KIND OURS XINT RATIO JIT RATIO" from the least times, worst first. The ratios are 0 if the checksums differ.
rank_kinds() {
    LC_ALL=C awk '
        !($2 in checksum) { checksum[$2] = $3 "" }
        checksum[$2] != $3 "" { differs[$2] = 1 }
        !(($1, $2) in least) || $4 < least[$1, $2] { least[$1, $2] = $4 }
        END {
            for (kind in checksum) {
                ours = least["on_jdk", kind]; xint = least["interpreting", kind]; jit = least["compiling", kind]
                if (ours && xint && jit)
                    print kind, ours, xint, kind in differs ? 0 : xint / ours, jit, kind in differs ? 0 : jit / ours
            }
        }' "$scratch/kinds" | LC_ALL=C sort -g -k 4
}

# Reads what rank_kinds prints. Fails if any checksums differed.
print_kinds() {
    LC_ALL=C awk -v format='%-40s %12s %12s %8s %12s %8s\n' '
        BEGIN { printf "\nkinds: nanoseconds for a round of library work, the least of all runs\n" format,
                       "", "markvm", "-Xint", "ratio", "JIT", "ratio" }
        $4 == 0 { printf "%-40s FAILED: the checksums differ\n", $1; failed = 1; next }
        { printf format, $1, $2, $3, sprintf("%.2fx", $4), $5, sprintf("%.2fx", $6) }
        { count++; slower += $4 < 1; xint += log($4); jit += log($6) }
        END {
            if (count > 1)
                printf format, "geometric mean", "", "", sprintf("%.2fx", exp(xint / count)), "",
                       sprintf("%.2fx", exp(jit / count))
            printf "%d of %d kinds are slower than -Xint\n", slower, count
            exit failed
        }'
}

# Each run of a group is itself the best of several batches, so three are enough.
suite_kinds() {
    local name names=() run side
    for name in "${chosen[@]}"; do
        if is_kind "$name"; then names+=("$name"); fi
    done
    ((${#chosen[@]} == 0 || ${#names[@]} > 0)) || return 0
    compile kinds
    ((version < 21)) ||
        quietly "$jdk/bin/javac" --release 21 -cp "$classes/kinds" -d "$classes/kinds" "$programs"/kinds/since21/*.java
    ((${#names[@]} > 0)) || mapfile -t names < <("${stock[@]}" -cp "$classes/kinds" Kinds)
    : >"$scratch/kinds"
    for ((run = 0; run < runs && run < 3; run++)); do
        for name in "${names[@]}"; do
            for side in on_jdk interpreting compiling; do time_kinds $side "$name"; done
        done
    done
    [[ -s $scratch/kinds ]] || return 0
    rows_run=$((rows_run + 1))
    rank_kinds | print_kinds || any_failed=true
}
