package dev.millrace.core.http;

import dev.millrace.core.store.Location;
import dev.millrace.core.store.StoreProvider;
import java.util.Map;

/// Registers `http://`.
public class HttpProvider implements StoreProvider {
    @Override
    public String scheme() {
        return "http";
    }

    @Override
    public final Location locate(String path) {
        return HttpSite.locate(scheme() + "://" + path, Map.of());
    }

    /// Registers `https://`.
    public static final class Secure extends HttpProvider {
        @Override
        public String scheme() {
            return "https";
        }
    }
}
