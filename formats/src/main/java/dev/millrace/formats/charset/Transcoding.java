package dev.millrace.formats.charset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.format.Codec;
import dev.millrace.core.format.DecodeThreads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.List;

/// Converts between a file's charset and the UTF-8 that formats work in. Nothing is ever replaced by `?` or U+FFFD.
///
/// @param charsetName any name that Java knows, such as `Shift_JIS` or `UTF-16LE`
public record Transcoding(String charsetName) implements Codec {
    public Transcoding {
        lookUp(charsetName);
    }

    /// The codecs that a file in this charset needs: none for UTF-8.
    public static List<Codec> forCharset(String charsetName) {
        return lookUp(charsetName).equals(UTF_8) ? List.of() : List.of(new Transcoding(charsetName));
    }

    @Override
    public InputStream decode(InputStream encoded) {
        return new TranscodingStream(encoded, lookUp(charsetName), 0);
    }

    @Override
    public InputStream decode(InputStream encoded, DecodeThreads threads) throws IOException {
        return LineParts.decode(encoded, lookUp(charsetName), threads);
    }

    @Override
    public Encoder newEncoder() {
        Charset charset = lookUp(charsetName);
        if (!charset.canEncode()) {
            throw new UsageException("the charset " + charset + " can be read but not written");
        }
        return new TranscodingEncoder(charset);
    }

    private static Charset lookUp(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            String nearest = Messages.suggest(name, Charset.availableCharsets().keySet());
            throw new UsageException("there is no charset named " + Messages.quote(name) + nearest, e);
        }
    }
}
