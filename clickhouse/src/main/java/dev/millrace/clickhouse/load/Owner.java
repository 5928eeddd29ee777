package dev.millrace.clickhouse.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.runtime.ProcessId;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32;

/// The load that some staging tables belong to. All of it is in their names, where any later load can read it.
///
/// @param target a checksum of the target's name
/// @param machine equal for processes that can see each other
/// @param nonce tells the loads of one process apart
public record Owner(String target, String machine, long pid, String nonce) implements Serializable {
    static final String PREFIX = "_millrace_";

    private static final Pattern NAME =
            Pattern.compile(PREFIX + "([0-9a-f]{8})_([0-9a-f]{16})_(\\d{1,10})_([0-9a-f]{12})_[a-z]+\\d*");
    private static final int NONCE_DIGITS = 12;

    /// A new load.
    public static Owner of(TableName target, ProcessId process) {
        var checksum = new CRC32();
        checksum.update(target.table().getBytes(UTF_8));
        return new Owner(
                HexFormat.of().toHexDigits((int) checksum.getValue()),
                process.machine(),
                process.pid(),
                HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong(), NONCE_DIGITS));
    }

    /// Returns nothing for a table that is no staging table.
    static Optional<Owner> ofTable(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches()
                ? Optional.of(new Owner(parts.group(1), parts.group(2), Long.parseLong(parts.group(3)), parts.group(4)))
                : Optional.empty();
    }

    /// @param role lower-case letters, and then perhaps a number
    public String table(String role) {
        return PREFIX + String.join("_", target, machine, Long.toString(pid), nonce, role);
    }

    /// See [ProcessId#isGone].
    boolean isGone(BooleanSupplier silent) {
        return new ProcessId(machine, pid).isGone(silent);
    }
}
