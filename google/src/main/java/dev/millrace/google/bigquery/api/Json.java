package dev.millrace.google.bigquery.api;

import com.google.api.client.json.GenericJson;
import dev.millrace.google.client.GoogleClient;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;

/// A resource of Google's API as plain data. Each [#get] returns a copy of its own.
public record Json<T extends GenericJson>(Class<T> type, String text) implements Serializable {
    public static <T extends GenericJson> Json<T> of(Class<T> type, T resource) {
        try {
            return new Json<>(type, GoogleClient.JSON.toString(resource));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public T get() {
        try {
            return GoogleClient.JSON.fromString(text, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
