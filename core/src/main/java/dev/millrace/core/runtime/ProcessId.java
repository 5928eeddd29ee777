package dev.millrace.core.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.state.Journal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.zip.CRC32;

/// Names a process so that others on its machine can see whether it still runs.
///
/// @param machine sixteen hex digits, equal for processes that can see each other
public record ProcessId(String machine, long pid) {
    private static final ProcessId CURRENT =
            new ProcessId(thisMachine(), ProcessHandle.current().pid());

    /// The owner of what a job stages. One that can be resumed outlives its process, so no machine has its name.
    public static ProcessId owning(Journal journal) {
        return journal.isKept() ? new ProcessId(unknownMachine(), 0) : CURRENT;
    }

    /// Whether the process has ended. If that cannot be seen from here, whether it has been silent for too long.
    public boolean isGone(BooleanSupplier silent) {
        return machine.equals(CURRENT.machine) ? ProcessHandle.of(pid).isEmpty() : silent.getAsBoolean();
    }

    /// Process IDs mean the same only within one boot and one container, and another user's may be hidden. Where the
    /// system does not tell these, no other process counts as being on this machine.
    private static String thisMachine() {
        try {
            String facts = Files.readString(Path.of("/proc/sys/kernel/random/boot_id"))
                    + Files.readString(Path.of("/proc/sys/kernel/hostname"))
                    + Files.readSymbolicLink(Path.of("/proc/self/ns/pid"))
                    + System.getProperty("user.name");
            var crc = new CRC32();
            crc.update(facts.getBytes(UTF_8));
            return HexFormat.of()
                    .toHexDigits(crc.getValue() << Integer.SIZE | Integer.toUnsignedLong(facts.hashCode()));
        } catch (IOException _) {
            return unknownMachine();
        }
    }

    private static String unknownMachine() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
