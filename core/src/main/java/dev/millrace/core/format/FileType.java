package dev.millrace.core.format;

import static java.util.Objects.requireNonNull;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.BiFunction;

/// A format's name with an optional codec, as spelled in `orders.csv.gz`, or in `csv.gz` alone.
public record FileType(String format, List<Codec> codecs) implements Serializable {
    /// Leaves both open.
    public static final FileType UNKNOWN = new FileType("", List.of());

    private static final List<CodecProvider> CODECS = ServiceLoader.load(CodecProvider.class).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    /// Reads the extensions of a key. The format is empty if there is none.
    public static FileType ofKey(String key) {
        String name = key.substring(key.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
        return parse(name.contains(".") ? name.substring(name.indexOf('.')) : "");
    }

    /// Reads `csv` or `csv.gz`.
    public static FileType parse(String text) {
        String last = extension(text);
        Optional<CodecProvider> provider = codecNamed(last);
        if (provider.isEmpty()) {
            return new FileType(last, List.of());
        }
        String stem = text.substring(0, Math.max(0, text.lastIndexOf('.')));
        return new FileType(extension(stem), List.of(provider.get().codec()));
    }

    /// Finds a codec by one of its extensions, in any letter case.
    public static Optional<CodecProvider> codecNamed(String name) {
        for (CodecProvider provider : CODECS) {
            if (provider.extensions().contains(name.toLowerCase(Locale.ROOT))) {
                return Optional.of(provider);
            }
        }
        return Optional.empty();
    }

    private static String extension(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /// Takes from `other` what this type leaves open.
    public FileType orElse(FileType other) {
        return new FileType(format.isEmpty() ? other.format : format, codecs.isEmpty() ? other.codecs : codecs);
    }

    /// @param advice how to name a format, for the error if this one is not known
    public InputFormat input(ReadOptions options, String advice) {
        return find(InputFormatProvider.class, "read", advice, (provider, name) -> provider.input(name, options));
    }

    /// @param advice how to name a format, for the error if this one is not known
    public OutputFormat output(String advice) {
        return find(OutputFormatProvider.class, "write", advice, OutputFormatProvider::output);
    }

    private <P extends FormatProvider, F> F find(
            Class<P> service, String verb, String advice, BiFunction<P, String, F> create) {
        Map<String, P> known = new LinkedHashMap<>();
        for (P provider : ServiceLoader.load(service)) {
            provider.names().forEach(name -> known.put(name, provider));
        }
        String name = known.containsKey(format)
                ? format
                : known.keySet().stream()
                        .filter(format::equalsIgnoreCase)
                        .findFirst()
                        .orElseThrow(() -> new UsageException((format.isEmpty()
                                        ? "cannot tell which format to " + verb
                                        : "cannot " + verb + " the format " + Messages.quote(format))
                                + "; " + advice + " one of " + String.join(", ", known.keySet())));
        return create.apply(requireNonNull(known.get(name)), name);
    }
}
