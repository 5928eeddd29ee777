package dev.millrace.core.remote;

import dev.millrace.core.store.ObjectInfo;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// Turns the pages in which a store lists its keys into what [Store#list] returns.
public final class Listing {
    /// @param next the token of the following page; null on the last
    public record Page(List<ObjectInfo> objects, @Nullable String next) {}

    /// A store's request for a page.
    public interface Pages {
        /// @param token null for the first
        Page get(@Nullable String token);
    }

    private Listing() {}

    /// Asks for each page only when the stream reaches it.
    public static Stream<ObjectInfo> of(String prefix, int depth, Pages source) {
        var pages = new Spliterators.AbstractSpliterator<Page>(Long.MAX_VALUE, Spliterator.ORDERED) {
            private @Nullable Page last;

            @Override
            public boolean tryAdvance(Consumer<? super Page> action) {
                if (last != null && last.next == null) {
                    return false;
                }
                Page page = source.get(last == null ? null : last.next);
                last = page;
                action.accept(page);
                return true;
            }
        };
        return StreamSupport.stream(pages, false)
                .flatMap(page -> page.objects.stream())
                .filter(object -> !isFolderMarker(object))
                .filter(object -> object.key()
                                .chars()
                                .skip(prefix.length())
                                .filter(c -> c == '/')
                                .count()
                        <= depth);
    }

    public static boolean isFolderMarker(ObjectInfo object) {
        return object.size() == 0 && object.key().endsWith("/");
    }
}
