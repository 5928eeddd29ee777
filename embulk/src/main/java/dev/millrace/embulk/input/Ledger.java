package dev.millrace.embulk.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.store.ObjectInfo;
import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Settings;
import dev.millrace.embulk.config.Value;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The files that earlier runs have loaded, as `in.millrace` of a config diff holds them. Embulk ignores that key.
///
/// It holds a bounded number of fingerprints. Beyond that, the oldest files are known only by their time and number.
///
/// @param scope the fingerprint of the options for which it was written; under others it tells nothing
/// @param newest when the newest of the files had been modified
/// @param forgotten how many of the files have no fingerprint here
/// @param horizon when the newest of those had been modified
record Ledger(long scope, SequencedSet<Long> files, Instant newest, long forgotten, Instant horizon)
        implements Serializable {
    static final String OPTION = "millrace";

    /// About 1 MB of text.
    static final int CAPACITY = 100_000;

    private static final int VERSION = 1;
    private static final int LINE_CHARS = 96;

    static @Nullable Ledger read(Section input) {
        Section options = input.find(OPTION).map(Value::section).orElse(null);
        if (options == null) {
            return null;
        }
        Value version = options.require("version");
        if (version.integer(1, Integer.MAX_VALUE) != VERSION) {
            throw version.error("a newer millrace wrote this record of loaded files; use that one");
        }
        var ledger = new Ledger(
                options.require("scope").number(Long.MIN_VALUE, Long.MAX_VALUE),
                fingerprints(options.require("files")),
                instant(options.require("newest")),
                options.require("forgotten").number(0, Long.MAX_VALUE),
                instant(options.require("horizon")));
        // Lines that an editor or a full disk has cut off would have their files loaded again.
        if (options.require("remembered").integer(0, Integer.MAX_VALUE) != ledger.files.size()) {
            throw options.error("the record of loaded files is damaged; restore it, or remove it to go by the rest");
        }
        return ledger;
    }

    private static SequencedSet<Long> fingerprints(Value value) {
        SequencedSet<Long> files = new LinkedHashSet<>();
        try {
            var numbers = ByteBuffer.wrap(Base64.getMimeDecoder().decode(value.text()))
                    .asLongBuffer();
            while (numbers.hasRemaining()) {
                files.add(numbers.get());
            }
            return files;
        } catch (IllegalArgumentException _) {
            throw value.expected("Base64");
        }
    }

    private static Instant instant(Value value) {
        try {
            return Instant.parse(value.text());
        } catch (DateTimeException _) {
            throw value.expected("a time");
        }
    }

    Settings settings() {
        ByteBuffer bytes = ByteBuffer.allocate(files.size() * Long.BYTES);
        files.forEach(bytes::putLong);
        return new Settings()
                .put("version", VERSION)
                .put("scope", scope)
                .put("newest", newest.toString())
                .put("remembered", files.size())
                .put("forgotten", forgotten)
                .put("horizon", horizon.toString())
                .put(
                        "files",
                        Base64.getMimeEncoder(LINE_CHARS, new byte[] {'\n'}).encodeToString(bytes.array()));
    }

    /// Remembers the newest of the loaded files that still exist. Any room left goes to those that have gone, in case
    /// they come back.
    static Ledger of(
            long scope,
            List<ObjectInfo> loaded,
            ToLongFunction<ObjectInfo> fingerprint,
            @Nullable Ledger earlier,
            int capacity) {
        List<ObjectInfo> byAge = loaded.stream()
                .sorted(Comparator.comparing(ObjectInfo::modified).reversed())
                .toList();
        SequencedSet<Long> files = new LinkedHashSet<>();
        Stream.concat(
                        byAge.stream().map(fingerprint::applyAsLong),
                        earlier == null ? Stream.empty() : earlier.files.stream())
                .distinct()
                .limit(capacity)
                .forEach(files::add);
        int forgotten = Math.max(0, byAge.size() - capacity);
        return new Ledger(
                scope,
                files,
                byAge.isEmpty() ? Instant.EPOCH : byAge.getFirst().modified(),
                forgotten,
                forgotten == 0 ? Instant.EPOCH : byAge.get(capacity).modified());
    }

    /// Whether a file without a fingerprint here is old enough to be one of the forgotten ones.
    boolean mayHaveForgotten(ObjectInfo object) {
        return forgotten > 0 && !object.modified().isAfter(horizon);
    }

    /// The first 64 bits of the text's SHA-256.
    static long fingerprint(String text) {
        try {
            return ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)))
                    .getLong();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JVM has SHA-256", e);
        }
    }
}
