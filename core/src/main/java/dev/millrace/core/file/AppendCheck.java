package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.fetch.WholeObject;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.ContainerFormat;
import dev.millrace.core.store.ObjectInfo;
import dev.millrace.core.store.ObjectReader;
import dev.millrace.core.store.Store;
import dev.millrace.core.type.Schema;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import java.util.List;

/// Refuses to append to a file whose columns may differ, or whose end would spoil what follows it.
final class AppendCheck {
    private static final int BLOCK_BYTES = 1 << 16;

    private AppendCheck() {}

    /// Reads the whole file, and returns whether it has any content.
    static boolean hasContentToKeep(Store store, ObjectInfo existing, Encoding encoding, Schema schema) {
        if (encoding.format() instanceof ContainerFormat format) {
            throw new JobException("cannot append to " + store.describe(existing.key()) + ": a " + format.name()
                    + " file ends in a footer, so it cannot grow; write another file beside it, or replace it");
        }
        var start = new ByteOutput();
        encoding.format().newFormatter(schema).signature(start);
        // Decoding an empty file after this one shows that a reader would get past the joint, as padding prevents.
        var joint = new ByteArrayInputStream(emptyFile(encoding.codecs()));
        return WholeObject.read(store, existing, List.of(), stored -> {
            try (InputStream decoded = WholeObject.decode(
                    new SequenceInputStream(stored, joint), encoding.codecs().reversed())) {
                return check(decoded, start.toByteArray());
            } catch (IOException e) {
                throw JobException.cannot("append to " + store.describe(existing.key()), e);
            }
        });
    }

    static void requireSameColumns(Store store, ObjectInfo sibling, ContainerFormat format, Schema schema) {
        try (ObjectReader file = store.open(sibling)) {
            if (!format.hasColumns(file, sibling.size(), schema)) {
                throw new IOException("it is not a " + format.name() + " file that declares the same columns alike");
            }
        } catch (IOException e) {
            throw JobException.cannot("add files beside " + store.describe(sibling.key()), e);
        }
    }

    private static byte[] emptyFile(List<Codec> codecs) {
        var envelopes = new Envelopes(codecs);
        ByteOutput file = envelopes.open(new ByteOutput(), true);
        file.write(envelopes.close(new ByteOutput()).toByteArray());
        return file.toByteArray();
    }

    private static boolean check(InputStream decoded, byte[] start) throws IOException {
        byte[] block = new byte[start.length + BLOCK_BYTES];
        int length = decoded.readNBytes(block, 0, block.length);
        if (length == 0) {
            return false;
        }
        if (length < start.length || !Arrays.equals(block, 0, start.length, start, 0, start.length)) {
            throw new IOException("it does not start with " + Messages.quote(start, 0, start.length));
        }
        byte last = 0;
        for (; length > 0; length = decoded.read(block)) {
            last = block[length - 1];
        }
        if (last != '\n') {
            throw new IOException("it does not end with a line break, so it may be cut short");
        }
        return true;
    }
}
