# shellcheck shell=bash
# Measuring markvm against HotSpot, and printing the table. The caller sets $scratch and $runs.
: "${scratch:?}"

# Checks $runs, gives $jdk and $markvm their defaults if they are empty, and sets $version. Needs setup.sh and jdk.sh.
# shellcheck disable=SC2034,SC2154
settle_options() {
    [[ $runs =~ ^[1-9][0-9]*$ ]] || die "--runs needs a whole number from 1 up, not '$runs'"
    if [[ -z $jdk ]]; then
        require_jdk
        jdk=$(installed_jdk "${jdk_versions[@]}" || default_jdk)
    fi
    version=$(jdk_version "$jdk") || die "$jdk is not a JDK 17, 21 or 25"
    if [[ -z $markvm ]]; then
        build_product_if_stale
        markvm=$root/build/markvm
    fi
}

# A metric runs a command, with its streams redirected, and leaves a whole number in $REPLY. Less is better.
metric_time() {
    local start=${EPOCHREALTIME//[!0-9]/}
    "$@" || return
    REPLY=$((${EPOCHREALTIME//[!0-9]/} - start))
}
# The same, but for a run in a browser it is the page's own figure: see tools/web/relay.js.
metric_wait() {
    rm -f "$scratch/waited"
    MARKVM_RELAY_TIME=$scratch/waited metric_time "$@" || return
    [[ ! -e $scratch/waited ]] || REPLY=$(<"$scratch/waited")
}
metric_memory() { /usr/bin/time -f %M -o "$scratch/peak" "$@" && REPLY=$(($(<"$scratch/peak") * 1024 / 1000)); }
metric_cpu() {
    local TIMEFORMAT='%3U %3S' user system
    { time "$@" 2>&3; } 3>&2 2>"$scratch/cpu" || return
    read -r user system <"$scratch/cpu"
    REPLY=$(((10#${user//[!0-9]/} + 10#${system//[!0-9]/}) * 1000))
}
metric_pause() { "$@" && REPLY=$(tail -n 1 "$scratch/stderr") && [[ $REPLY =~ ^[0-9]+$ ]]; }
declare -A units=([time]=ms [wait]=ms [pause]=ms [memory]=MB) # Each is a thousand times its metric's own.

# sample METRIC EXPECTED COMMAND...: EXPECTED is a file with the right output, or a function that judges the run.
sample() {
    local metric=$1 expected=$2 problem
    shift 2
    rm -rf "$scratch/written"
    if ! "metric_$metric" "$@" </dev/null >"$scratch/stdout" 2>"$scratch/stderr"; then
        problem="this failed"
    elif declare -F "$expected" >/dev/null; then
        "$expected" && return
    else
        cmp -s "$expected" "$scratch/stdout" && return
    fi
    say "${problem:-wrong output from}: $*"
    tail -n 5 "$scratch/stderr" >&2
    return 1
}

median() {
    local sorted
    mapfile -t sorted < <(printf '%s\n' "$@" | sort -n)
    echo $(((sorted[($# - 1) / 2] + sorted[$# / 2]) / 2))
}

row_format='%-34s %12s %12s %8s  %s\n'
columns=(markvm HotSpot) heading='' ratios=() table_failed=false any_failed=false rows_run=0

# The heading waits for the first row, since a choice of programs may leave the table empty.
begin_table() { heading=$1 ratios=() table_failed=false; }

print_row() {
    if [[ -n $heading ]]; then
        printf "\n%s\n$row_format" "$heading" "" "${columns[@]}" ratio ""
        heading=''
    fi
    # shellcheck disable=SC2059 # The format is shared with the heading.
    printf "$row_format" "$@"
}

calculate() { LC_ALL=C awk "BEGIN { printf \"$1\", $2 }"; }

print_mean() {
    ((${#ratios[@]} > 1)) && ! $table_failed || return 0
    print_row "geometric mean" "" "" "$(calculate %.2fx "exp((0 $(printf '+ log(%s)' "${ratios[@]}")) / ${#ratios[@]})")" ""
}

# compare LABEL METRIC EXPECTED OURS THEIRS...: the last are the names of arrays that start a VM. Each goes between
# $pinning and $arguments. They run in turn, so that a change in load falls on all alike, and the best of theirs counts.
pinning=() arguments=()
compare() {
    local label=$1 metric=$2 expected=$3 run side words best value winner own note=''
    local -A samples=()
    shift 3
    rows_run=$((rows_run + 1))
    for ((run = 0; run < runs; run++)); do
        for side; do
            words="${side}[@]"
            if ! sample "$metric" "$expected" "${pinning[@]}" "${!words}" "${arguments[@]}"; then
                print_row "$label" "" "" FAILED ""
                table_failed=true any_failed=true
                return
            fi
            samples[$side]+=" $REPLY"
        done
    done
    for side; do
        read -ra words <<<"${samples[$side]}"
        value=$(median "${words[@]}")
        if [[ $side == "$1" ]]; then
            own=$value
        elif [[ -z ${winner:-} ]] || ((value < best)); then
            best=$value winner=$side
        fi
    done
    (($# == 2)) || note=${winner//_/ }
    ratios+=("$best / $own")
    print_row "$label" "$(calculate "%.1f ${units[$metric]}" "$own / 1000")" \
        "$(calculate "%.1f ${units[$metric]}" "$best / 1000")" "$(calculate %.2fx "$best / $own")" "$note"
}

# Fails if a row did.
finish_tables() {
    ((rows_run > 0)) || die "nothing was measured: these suites hold no such program"
    ! $any_failed
}
