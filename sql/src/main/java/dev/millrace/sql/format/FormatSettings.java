package dev.millrace.sql.format;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.reject.Tolerance;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// The values of ClickHouse's format settings. Immutable.
public final class FormatSettings implements Serializable {
    public static final FormatSettings DEFAULT = new FormatSettings(Map.of());

    private static final Map<String, Setting> BY_NAME =
            Stream.of(Setting.values()).collect(Collectors.toUnmodifiableMap(Setting::toString, setting -> setting));

    private final Map<Setting, String> stated;

    private FormatSettings(Map<Setting, String> stated) {
        this.stated = Map.copyOf(stated);
    }

    /// The names that [#with] knows.
    public static Set<String> names() {
        return BY_NAME.keySet();
    }

    /// Throws a `UsageException` for an unknown name, or a value that cannot be honoured.
    ///
    /// @param value a number, `true`, `false`, or the content of a string literal
    public FormatSettings with(String name, String value) {
        Setting setting = find(name);
        Map<Setting, String> changed = new HashMap<>(stated);
        changed.put(setting, setting.check(value));
        return new FormatSettings(changed);
    }

    /// The value that is in effect.
    public String get(String name) {
        return text(find(name));
    }

    /// The bad rows that a table's files may have.
    public Tolerance tolerance() {
        long rows = new BigInteger(text(Setting.INPUT_FORMAT_ALLOW_ERRORS_NUM))
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValue();
        double ratio = Double.parseDouble(text(Setting.INPUT_FORMAT_ALLOW_ERRORS_RATIO));
        return new Tolerance(rows, ratio, Setting.INPUT_FORMAT_ALLOW_ERRORS_NUM + (ratio > 0 ? " with _ratio" : ""));
    }

    private static Setting find(String name) {
        Setting setting = BY_NAME.get(name);
        if (setting == null) {
            throw new UsageException(
                    "unknown format setting " + Messages.quote(name) + Messages.suggest(name, names()));
        }
        return setting;
    }

    String text(Setting setting) {
        return stated.getOrDefault(setting, setting.initial());
    }

    boolean isOn(Setting setting) {
        return text(setting).equals("1");
    }

    /// A larger count than an `int` holds stands for "all", so half of that range serves as well.
    int count(Setting setting) {
        return new BigInteger(text(setting)).min(BigInteger.valueOf(1 << 30)).intValue();
    }
}
