package dev.millrace.formats.block;

import dev.millrace.formats.deflate.NativeCode;

/// The ways to compress one block. A codec's library is loaded when its first compressor or decompressor is made.
public enum BlockCodec {
    /// A plain copy.
    NONE,
    /// RFC 1951, with no wrapper.
    DEFLATE,
    /// RFC 1952. One member is written, and any number are read.
    GZIP,
    /// One frame is written, and any number are read.
    ZSTD,
    /// The same, with a checksum of the content that every reader verifies.
    CHECKED_ZSTD,
    /// The raw format, with no framing or checksum.
    SNAPPY,
    /// The raw block format, with no framing or checksum.
    LZ4;

    /// The fastest level at which deflate and Zstandard still code bytes by their frequency.
    private static final int FAST = 1;

    /// Makes a fast compressor for one thread.
    public BlockCompressor newCompressor() {
        return newCompressor(FAST);
    }

    /// @param level 1 to 12 for DEFLATE and GZIP, and 1 to 22 for ZSTD. The others have no levels.
    public BlockCompressor newCompressor(int level) {
        return switch (this) {
            case NONE -> new StoredBlocks();
            case DEFLATE, GZIP -> NativeCode.open("libdeflate", () -> new DeflateBlocks.Writer(level, this == GZIP));
            case ZSTD, CHECKED_ZSTD ->
                NativeCode.open("Zstandard", () -> new ZstdBlocks.Writer(level, this == CHECKED_ZSTD));
            case SNAPPY -> NativeCode.open("Snappy", SnappyBlocks::new);
            case LZ4 -> NativeCode.open("LZ4", Lz4Blocks::new);
        };
    }

    /// Makes a decompressor for one thread.
    public BlockDecompressor newDecompressor() {
        return switch (this) {
            case NONE -> new StoredBlocks();
            case DEFLATE, GZIP -> NativeCode.open("libdeflate", () -> new DeflateBlocks.Reader(this == GZIP));
            case ZSTD, CHECKED_ZSTD -> NativeCode.open("Zstandard", ZstdBlocks.Reader::new);
            case SNAPPY -> new SnappyDecoder();
            case LZ4 -> NativeCode.open("LZ4", Lz4Blocks::new);
        };
    }
}
