# Sourced by the scripts that run a program from among the tests.

# Compiles a module's tests, and prints their class path. The arguments are the root and the module.
test_classpath() {
    log=$(mvn -q -B -f "$1" -pl "$2" -am test-compile \
        org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath \
        -Dmdep.outputFile=target/test-classpath 2>&1) || { echo "$log" >&2; return 1; }
    echo "$1/$2/target/test-classes:$1/$2/target/classes:$(cat "$1/$2/target/test-classpath")"
}
