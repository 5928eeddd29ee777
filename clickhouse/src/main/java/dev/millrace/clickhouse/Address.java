package dev.millrace.clickhouse;

import static java.util.Objects.requireNonNullElse;

import dev.millrace.clickhouse.client.Endpoint;
import dev.millrace.clickhouse.table.TableName;
import dev.millrace.core.error.UsageException;
import dev.millrace.core.remote.Retries;
import dev.millrace.core.runtime.Secret;
import dev.millrace.core.store.Percent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// What follows `clickhouse://`, taken apart.
record Address(Endpoint endpoint, TableName table, List<String> orderBy) {
    private static final Pattern FORM = Pattern.compile("(?:(?<user>[^/?:]*)(?::(?<password>[^/?]*))?@)?"
            + "(?<host>\\[[^]]*]|[^/?:@]+)(?::(?<port>\\d{1,5}))?/(?<database>[^/?@]+)/(?<table>[^/?@]+)"
            + "(?:\\?(?<options>[^@]*))?");
    private static final Pattern OPTION = Pattern.compile("secure=(?:true|false)|order_by=.+");

    /// No error repeats the text, as it may hold a password.
    ///
    /// @param environment gives the user and password that the text leaves out
    static Address parse(String text, Map<String, String> environment) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new UsageException("a ClickHouse table looks like clickhouse://[user:password@]host[:port]/database/"
                    + "table, with special characters percent-encoded");
        }
        Map<String, String> options = options(requireNonNullElse(parts.group("options"), ""));
        Optional<Integer> port = part(parts, "port").map(Integer::valueOf);
        boolean secure = options.containsKey("secure")
                ? Boolean.parseBoolean(options.get("secure"))
                : port.filter(Endpoint::isSecurePort).isPresent();
        var endpoint = new Endpoint(
                parts.group("host"),
                port.orElse(Endpoint.usualPort(secure)),
                secure,
                part(parts, "user").orElse(environment.getOrDefault("CLICKHOUSE_USER", Endpoint.USUAL_USER)),
                new Secret(part(parts, "password").orElse(environment.getOrDefault("CLICKHOUSE_PASSWORD", ""))),
                Retries.DEFAULT,
                Endpoint.USUAL_PATIENCE);
        return new Address(
                endpoint,
                new TableName(Percent.decode(parts.group("database")), Percent.decode(parts.group("table"))),
                Optional.ofNullable(options.get("order_by")).stream()
                        .flatMap(keys -> Stream.of(keys.split(",")))
                        .map(Percent::decode)
                        .toList());
    }

    private static Optional<String> part(Matcher parts, String name) {
        return Optional.ofNullable(parts.group(name)).map(Percent::decode);
    }

    private static Map<String, String> options(String query) {
        Map<String, String> options = new HashMap<>();
        for (String option : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (!OPTION.matcher(option).matches() || options.put(pair[0], pair[1]) != null) {
                throw new UsageException(
                        "the options of a clickhouse:// address are secure=true|false and order_by=COLUMNS, each once");
            }
        }
        return options;
    }
}
