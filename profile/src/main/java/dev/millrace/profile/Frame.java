package dev.millrace.profile;

/// One level of a stack.
///
/// @param symbol the class and method, or a note in square brackets where no method is known
/// @param line such as `java/util/List.java:12`, or empty
/// @param nativeCode whether it stands for code outside Java, whose own calls cannot be seen
public record Frame(String symbol, String line, boolean nativeCode) {
    private static final long FNV_OFFSET = 0xCBF29CE484222325L;
    private static final long FNV_PRIME = 0x100000001B3L;
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    /// As many as any reader of JSON keeps.
    private static final int ADDRESS_BITS = 53;

    /// A number for this frame that is the same in every process.
    public long address() {
        String text = symbol + "\n" + line;
        long hash = FNV_OFFSET;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
        return (hash * MIXER) >>> (Long.SIZE - ADDRESS_BITS);
    }
}
