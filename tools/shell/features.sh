# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # The variables are those of tools/bench.
# The `features` suite of tools/bench: what each way of running or watching a program costs.

# feature HEADING WITHOUT WORD...: WORD... is the command with the feature, and WITHOUT names the one to compare it with.
feature() {
    local with=("${@:3}") program
    begin_table "features: $1"
    for program in startup/Modern untuned/{Bank,JsonRoundTrip,Life}; do
        row "$program" time "$2" with
    done
}

# The tables follow the program's own output, which is all that is checked.
profile_quietly() { "$markvm" profile --json="$scratch/profile.json" "$@" | sed '/^$/,$d'; }

feature_of_size() {
    local with=("${on_jdk[@]}" "$1=$scratch/written") events
    begin_table "features: $1, for so many events"
    for events in 1000 100000; do
        row "costs/Events $events" time on_jdk with
    done
}

suite_features() {
    local columns=(without with) runs=$((runs < 3 ? runs : 3)) seeded=("${on_jdk[@]}" --seed=1) option
    for option in --gc=generational --like=jdk25 --stats; do
        feature "$option, as a multiple of a plain run" on_jdk "${on_jdk[@]}" "$option"
    done
    feature "profile, as a multiple of a plain run" on_jdk profile_quietly "${on_jdk[@]:1}"
    feature "--races, as a multiple of a run with --seed" seeded "${seeded[@]}" --races
    feature "--report, which keeps only the first 100,000 events" on_jdk "${on_jdk[@]}" "--report=$scratch/written"
    feature_of_size --record
    feature_of_size --report
}
