package dev.millrace.clickhouse.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.clickhouse.table.TableName;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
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
    private static final String THIS_MACHINE = thisMachine();

    /// A new load in this process.
    public static Owner of(TableName target) {
        var checksum = new CRC32();
        checksum.update(target.table().getBytes(UTF_8));
        return new Owner(
                HexFormat.of().toHexDigits((int) checksum.getValue()),
                THIS_MACHINE,
                ProcessHandle.current().pid(),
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

    /// False also where that cannot be seen from here.
    boolean hasEnded() {
        return machine.equals(THIS_MACHINE) && ProcessHandle.of(pid).isEmpty();
    }

    /// Process IDs mean the same only within one boot and one container, and another user's may be hidden. Where the
    /// system does not tell these, no other process counts as being on this machine.
    private static String thisMachine() {
        UUID identity;
        try {
            String facts = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                    + Files.readString(Path.of("/proc/sys/kernel/hostname"))
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    + System.getProperty("user.name");
            identity = UUID.nameUUIDFromBytes(facts.getBytes(UTF_8));
        } catch (IOException _) {
            identity = UUID.randomUUID();
        }
        return HexFormat.of().toHexDigits(identity.getLeastSignificantBits());
    }
}
