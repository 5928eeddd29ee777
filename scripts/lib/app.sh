# Sourced by the launcher and scripts/build: where the built program is, and how its JVM is set up.

APP=.build/app

# A job makes little garbage and keeps its buffers, so a small young generation and the collector without threads or
# barriers to speak of give the least memory and CPU time. Buffers start in the old generation, so they are never
# copied. The JVM's own messages would go to stdout, where the data is.
JVM_OPTIONS="-XX:+UseSerialGC -Xmn24m -Xms336m -XX:MaxRAMPercentage=70 -XX:PretenureSizeThreshold=128k \
-XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr"

# In the C locale the JVM would garble arguments and file names that are not ASCII.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX) export LC_ALL=C.UTF-8 ;;
esac

# Succeeds if the program was built by this JDK, after the last change to its sources. The argument is the root.
app_is_current() {
    [ -r "$1/$APP/jdk" ] && read -r built_by <"$1/$APP/jdk" && [ "$built_by" = "$JAVA_HOME" ] || return 1
    [ -z "$(find "$JAVA_HOME/release" "$1/pom.xml" "$1"/*/pom.xml "$1"/*/src/main "$1/scripts/lib/app.sh" \
        -path "$1/bench/*" -prune -o -newer "$1/$APP/jdk" -print -quit)" ]
}
