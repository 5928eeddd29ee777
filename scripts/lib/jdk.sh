# Sourced by the launcher and the scripts. POSIX sh; starts no process on the common path.

# Succeeds if the directory is a JDK, version 25 or later.
is_jdk_25() {
    [ -x "$1/bin/javac" ] && [ -r "$1/release" ] || return 1
    while IFS='=' read -r key value; do
        if [ "$key" = JAVA_VERSION ]; then
            value=${value#\"}
            [ "${value%%[!0-9]*}" -ge 25 ]
            return
        fi
    done <"$1/release"
    return 1
}

# Points JAVA_HOME at a JDK 25 or later, or fails.
find_jdk() {
    for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
        /opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home "${HOME:-}"/.sdkman/candidates/java/* \
        "${HOME:-}"/.jdks/*; do
        if is_jdk_25 "$home"; then
            export JAVA_HOME="$home"
            return 0
        fi
    done
    home=$(command -v javac) && home=$(readlink -f "$home") && is_jdk_25 "${home%/bin/javac}" || return 1
    export JAVA_HOME="${home%/bin/javac}"
}
