# shellcheck shell=bash
# shellcheck disable=SC2034,SC2154 # The variables are those of tools/bench.
# The `edit` suite of tools/bench: from saving a .java file to the end of its run.

# edit_and_run COMMAND... FILE: a new comment at the file's end makes markvm compile it again, as `java` always does.
edit_and_run() {
    echo "// $EPOCHREALTIME" >>"${*: -1}"
    XDG_CACHE_HOME=$scratch "$@"
}

suite_edit() {
    local runs=$((runs * 2)) ours=(edit_and_run "${on_jdk[@]}") theirs=(edit_and_run "${stock[@]}") program arguments
    begin_table "edit: compiling and running a changed file, against java Foo.java"
    for program in startup/Hello startup/Modern untuned/JsonRoundTrip; do
        is_chosen "${program#*/}" || continue
        mkdir -p "$scratch/edited"
        cp "$programs/$program.java" "$scratch/edited"
        arguments=("$scratch/edited/${program#*/}.java")
        compare "${program#*/}, $(wc -l <"$programs/$program.java") lines" time "$programs/$program.expected" ours theirs
    done
}
