package dev.millrace.core.file;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.format.Codec;
import java.util.List;

/// The nested envelopes of one file. Each codec's header and trailer is a piece to the codecs after it.
final class Envelopes {
    private final List<Codec> codecs;
    private final List<Codec.Envelope> envelopes;

    Envelopes(List<Codec> codecs) {
        this.codecs = codecs;
        this.envelopes = codecs.stream().map(Codec::newEnvelope).toList();
    }

    /// All the headers, and then `content` encoded.
    ///
    /// @param first whether this starts a file, and does not follow bytes that an append keeps
    ByteOutput open(ByteOutput content, boolean first) {
        ByteOutput piece = content;
        for (int codec = 0; codec < codecs.size(); codec++) {
            var encoded = new ByteOutput();
            envelopes.get(codec).header(encoded);
            encode(codec, piece, first, encoded);
            piece = encoded;
        }
        return piece;
    }

    /// Takes one codec's summary of the next piece.
    void add(int codec, long summary) {
        envelopes.get(codec).add(summary);
    }

    /// `content` encoded, and then all the trailers.
    ByteOutput close(ByteOutput content) {
        ByteOutput piece = content;
        for (int codec = 0; codec < codecs.size(); codec++) {
            var encoded = new ByteOutput();
            encode(codec, piece, false, encoded);
            envelopes.get(codec).trailer(encoded);
            piece = encoded;
        }
        return piece;
    }

    private void encode(int codec, ByteOutput piece, boolean first, ByteOutput out) {
        if (first || piece.size() > 0) {
            try (Codec.Encoder encoder = codecs.get(codec).newEncoder()) {
                add(codec, encoder.summarize(piece));
                encoder.encode(piece, first, out);
            }
        }
    }

    /// What new envelopes must be [given][#add] to go on in the place of these.
    List<Long> totals() {
        return envelopes.stream().map(Codec.Envelope::total).toList();
    }
}
