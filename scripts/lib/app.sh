# Sourced by the launcher and scripts/build: where the built program is, and how its JVM is set up.

APP=.build/app

# A job makes little garbage and keeps its buffers, so the simplest collector with a small young generation takes the
# least memory and time. Buffers start in the old generation, so they are never copied.
JVM_OPTIONS="-XX:+UseSerialGC -Xmn24m -Xms400m -XX:MaxRAMPercentage=70 -XX:PretenureSizeThreshold=128k"

# The compiler shares the cores with the job. The formats' hot loops are short methods that are called often, so have
# each compiled early and once: not first in mid-loop, and not again inside its callers. Code that runs once for each
# request or slice is compiled late, and none just because the rehearsal ran it.
JVM_OPTIONS="$JVM_OPTIONS -XX:Tier4MinInvocationThreshold=150 -XX:Tier4InvocationThreshold=15000 \
-XX:Tier3BackEdgeThreshold=4000 -XX:Tier4BackEdgeThreshold=4000000 \
-XX:InlineSmallCode=600 -XX:CompileThresholdScaling=5 -XX:CompileCommand=quiet \
-XX:CompileCommand=CompileThresholdScaling,dev.millrace.formats.*::*,0.2 \
-XX:CompileCommand=CompileThresholdScaling,dev.millrace.embulk.timestamp.*::*,0.2 \
-XX:CompileCommand=CompileThresholdScaling,dev.millrace.sql.duck.*::*,0.2 \
-XX:CompileCommand=dontinline,*Kernel::positions -XX:CompileCommand=dontinline,*.parquet.read.Lookups::* \
-XX:+UnlockDiagnosticVMOptions -XX:-AOTReplayTraining"

# Buffers are large and long-lived, so huge pages save a twentieth of the processor time.
[ ! -d /sys/kernel/mm/transparent_hugepage ] || JVM_OPTIONS="$JVM_OPTIONS -XX:+UseTransparentHugePages"

# The JVM's own messages would go to standard output, where the data is.
JVM_OPTIONS="$JVM_OPTIONS -XX:-UsePerfData -Xlog:disable -XX:+DisplayVMOutputToStderr"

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
