package dev.millrace.formats.parquet.write;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import dev.millrace.core.runtime.Futures;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/// Has the pages of one column chunk encoded. They take turns at the dictionary, in the order of their rows, and do all
/// else at once. From the first page that the dictionary refuses, the rest are plain.
///
/// Its methods are for the thread that writes the file.
final class ChunkEncoder {
    /// More than a page's header and a codec's framing take.
    static final int PAGE_OVERHEAD_BYTES = 128;

    private final Leaf leaf;
    private final Backlog backlog;
    private final Queue<Dictionary> idleDictionaries;
    private final List<CompletableFuture<Page>> pages = new ArrayList<>();
    private CompletableFuture<Boolean> lastTurn = CompletableFuture.completedFuture(true);
    private @Nullable CompletableFuture<Page> dictionaryPage;

    // These belong to the page whose turn it is.
    private boolean plain;
    private boolean usesDictionary;

    /// Borrowed from the first page to the last.
    private @Nullable Dictionary dictionary;

    ChunkEncoder(int column, Backlog backlog) {
        this.leaf = backlog.leaves().get(column);
        this.idleDictionaries = backlog.idleDictionaries(column);
        this.backlog = backlog;
        this.plain = leaf.layout() == Layout.BOOLEAN;
    }

    void add(Stripe.Part part) {
        CompletableFuture<Boolean> before = lastTurn;
        var turn = new CompletableFuture<Boolean>();
        lastTurn = turn;
        pages.add(backlog.submit(builder -> encode(part, before, turn, builder)));
    }

    private Page encode(
            Stripe.Part part, CompletableFuture<Boolean> before, CompletableFuture<Boolean> turn, PageBuilder builder) {
        int codeBits = 0;
        try {
            builder.load(part, leaf.field().nullable());
            Futures.await(before);
            if (!plain && builder.lookUp(dictionary())) {
                codeBits = dictionary().codeBits();
                usesDictionary = true;
            } else {
                plain = true;
            }
            turn.complete(true);
        } catch (RuntimeException | Error e) {
            turn.completeExceptionally(e);
            throw e;
        }
        return codeBits == 0 ? builder.plain(leaf.layout()) : builder.coded(codeBits);
    }

    private Dictionary dictionary() {
        if (dictionary == null) {
            dictionary = requireNonNullElseGet(idleDictionaries.poll(), () -> Dictionary.of(leaf.layout()));
        }
        return dictionary;
    }

    /// Takes no more pages.
    void end() {
        CompletableFuture<Boolean> before = lastTurn;
        dictionaryPage = backlog.submit(builder -> {
            Futures.await(before);
            Dictionary complete = dictionary();
            dictionary = null;
            Page page = builder.dictionaryPage(leaf.layout(), complete.entries, complete.size);
            complete.clear();
            idleDictionaries.add(complete);
            return page;
        });
    }

    /// Whether [#write] would find all pages ready.
    boolean isEncoded() {
        return dictionaryPage != null
                && dictionaryPage.isDone()
                && pages.stream().allMatch(CompletableFuture::isDone);
    }

    /// Waits for the pages so far, and returns the most that the chunk would take if it ended now.
    long maxBytes() {
        long bytes =
                pages.stream().mapToLong(page -> backlog.await(page).length()).sum();
        int entryBytes = dictionary().entries.size();
        return bytes + entryBytes + entryBytes / 4 + PAGE_OVERHEAD_BYTES;
    }

    /// Waits for the pages of a chunk that has ended, queues them in the file's order, and describes them.
    ///
    /// @param offset where in the file the chunk starts
    ColumnMetaData write(long offset, long rows, Queue<Page> out) {
        List<Page> all = pages.stream().map(backlog::await).collect(Collectors.toCollection(ArrayList::new));
        List<PageEncodingStats> counts = countEncodings(all);
        Page entries = backlog.await(requireNonNull(dictionaryPage));
        var description = new ColumnMetaData().setData_page_offset(offset);
        if (usesDictionary) {
            all.addFirst(entries);
            counts.addFirst(new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
            description.setDictionary_page_offset(offset).setData_page_offset(offset + entries.length());
        } else {
            backlog.pool().give(entries.data());
        }
        out.addAll(all);
        return description
                .setType(leaf.layout().physicalType())
                .setPath_in_schema(List.of(leaf.field().name()))
                .setCodec(backlog.codec())
                .setNum_values(rows)
                .setEncodings(
                        usesDictionary
                                ? List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY)
                                : List.of(Encoding.PLAIN, Encoding.RLE))
                .setEncoding_stats(counts)
                .setTotal_compressed_size(all.stream().mapToLong(Page::length).sum())
                .setTotal_uncompressed_size(
                        all.stream().mapToLong(Page::uncompressedLength).sum())
                .setStatistics(statistics(all));
    }

    private static List<PageEncodingStats> countEncodings(List<Page> dataPages) {
        List<PageEncodingStats> counts = new ArrayList<>();
        for (Page page : dataPages) {
            if (counts.isEmpty() || counts.getLast().encoding != page.encoding()) {
                counts.add(new PageEncodingStats(PageType.DATA_PAGE, page.encoding(), 0));
            }
            counts.getLast().count++;
        }
        return counts;
    }

    private static Statistics statistics(List<Page> all) {
        var statistics = new Statistics()
                .setNull_count(all.stream().mapToLong(Page::nulls).sum());
        all.stream()
                .flatMap(page -> Stream.ofNullable(page.bounds()))
                .reduce(Bounds::union)
                .ifPresent(bounds -> bounds.addTo(statistics));
        return statistics;
    }
}
