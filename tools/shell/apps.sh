# shellcheck shell=bash
# shellcheck disable=SC2034 # The variables are the results.
# The two real programs that are measured: Debian's ecj and Rhino. It needs setup.sh, and the caller sets $scratch.
: "${root:?}" "${scratch:?}"

# prepare_ecj JDK: sets $ecj to the arguments for a VM, and $ecj_lines. wrote_the_same_classes then judges a run.
prepare_ecj() {
    local jar=/usr/share/java/eclipse-jdt-core.jar sources
    require file:$jar:libeclipse-jdt-core-java
    mapfile -t sources < <(grep -LE '^(// jdk:|import markvm)' "$root"/tools/benchmarks/{general,objects,training}/*.java \
        "$root"/tests/programs/{java,stress}/*.java)
    ecj=(-cp "$jar" org.eclipse.jdt.internal.compiler.batch.Main -17 -nowarn -proc:none -encoding UTF-8)
    quietly "$1/bin/java" "${ecj[@]}" -d "$scratch/reference" "${sources[@]}"
    ecj+=(-d "$scratch/written" "${sources[@]}")
    ecj_lines=$(cat "${sources[@]}" | wc -l)
}

wrote_the_same_classes() { diff -r "$scratch/reference" "$scratch/written" >/dev/null; }

# Sets $rhino to the arguments for a VM, and $rhino_expected to the file that holds the right output.
prepare_rhino() {
    local jar=/usr/share/java/js.jar
    require file:$jar:librhino-java
    rhino=(-cp "$jar" org.mozilla.javascript.tools.shell.Main "$root/tools/benchmarks/apps/library.js")
    rhino_expected=$root/tools/benchmarks/apps/library.expected
}
