package dev.millrace.google.bigquery.load;

import dev.millrace.core.bytes.ByteSink;
import dev.millrace.core.remote.Part;
import dev.millrace.core.remote.PartSender;
import java.util.function.Consumer;

/// Cuts bytes into the chunks of a resumable upload. A full chunk leaves only when more bytes come, so the last is
/// never empty.
final class Chunker implements ByteSink {
    private final PartSender sender;
    private final int chunkBytes;
    private final Consumer<Part> send;
    private Part filling;

    /// @param send takes each chunk but the last, and has to release it
    Chunker(PartSender sender, int chunkBytes, Consumer<Part> send) {
        this.sender = sender;
        this.chunkBytes = chunkBytes;
        this.send = send;
        this.filling = sender.newPart();
    }

    @Override
    public void write(byte[] data, int offset, int length) {
        for (int done = 0; done < length; ) {
            if (filling.size() == chunkBytes) {
                send.accept(filling);
                filling = sender.newPart();
            }
            int count = (int) Math.min(length - done, chunkBytes - filling.size());
            filling.write(data, offset + done, count);
            done += count;
        }
    }

    Part last() {
        return filling;
    }
}
