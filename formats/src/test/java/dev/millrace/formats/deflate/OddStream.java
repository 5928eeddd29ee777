package dev.millrace.formats.deflate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// Writes valid streams that no compressor would: codes of any shape, the longest words on the commonest symbols, and
/// matches of any length and distance.
final class OddStream {
    private static final int[] SPELLING_ORDER = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};

    private final Random random;
    private final BitSet bits = new BitSet();
    private int size;
    private int contentBytes;

    private OddStream(Random random) {
        this.random = random;
    }

    static byte[] write(Random random) {
        var stream = new OddStream(random);
        for (int left = random.nextInt(5); left >= 0; left--) {
            stream.block(left == 0);
        }
        return Arrays.copyOf(stream.bits.toByteArray(), Math.ceilDiv(stream.size, Byte.SIZE));
    }

    private void block(boolean last) {
        List<Integer> literals = someSymbols(Alphabet.LITERAL_AND_LENGTH_SYMBOLS);
        literals.remove(Integer.valueOf(Alphabet.END_OF_BLOCK));
        literals.add(Alphabet.END_OF_BLOCK);
        List<Integer> distances = someSymbols(Alphabet.DISTANCE_SYMBOLS);
        int[] literalLengths = lengths(literals, Alphabet.LITERAL_AND_LENGTH_SYMBOLS);
        int[] distanceLengths = lengths(distances, Alphabet.DISTANCE_SYMBOLS);
        header(last, literalLengths, distanceLengths);
        int[] literalWords = words(literalLengths);
        int[] distanceWords = words(distanceLengths);
        for (int i = random.nextInt(1 << random.nextInt(14)); i > 0; i--) {
            int symbol = literals.get(random.nextInt(literals.size()));
            if (symbol < Alphabet.END_OF_BLOCK) {
                word(literalWords[symbol], literalLengths[symbol]);
                contentBytes++;
            } else if (symbol > Alphabet.END_OF_BLOCK && !distances.isEmpty()) {
                int far = distances.get(random.nextInt(distances.size()));
                int lengthExtra = extra(Alphabet.lengthExtraBits(symbol));
                int distanceExtra = extra(Alphabet.distanceExtraBits(far));
                if (Alphabet.distanceBase(far) + distanceExtra <= contentBytes) {
                    word(literalWords[symbol], literalLengths[symbol]);
                    number(lengthExtra, Alphabet.lengthExtraBits(symbol));
                    word(distanceWords[far], distanceLengths[far]);
                    number(distanceExtra, Alphabet.distanceExtraBits(far));
                    contentBytes += Alphabet.lengthBase(symbol) + lengthExtra;
                }
            }
        }
        word(literalWords[Alphabet.END_OF_BLOCK], literalLengths[Alphabet.END_OF_BLOCK]);
    }

    private int extra(int count) {
        return random.nextInt(4) == 0 ? (1 << count) - 1 : random.nextInt(1 << count);
    }

    /// Spells every word length from 0 to 15 in four bits, and uses no runs.
    private void header(boolean last, int[] literalLengths, int[] distanceLengths) {
        number(last ? 1 : 0, 1);
        number(2, 2);
        number(literalLengths.length - 257, 5);
        number(distanceLengths.length - 1, 5);
        number(SPELLING_ORDER.length - 4, 4);
        Arrays.stream(SPELLING_ORDER).forEach(symbol -> number(symbol < 16 ? 4 : 0, 3));
        Arrays.stream(literalLengths).forEach(length -> word(length, 4));
        Arrays.stream(distanceLengths).forEach(length -> word(length, 4));
    }

    private List<Integer> someSymbols(int count) {
        List<Integer> all = new ArrayList<>(IntStream.range(0, count).boxed().toList());
        Collections.shuffle(all, random);
        return all.subList(0, Math.min(count, random.nextInt(2 << random.nextInt(10))));
    }

    /// Splits leaves of a tree, often the newest so that it grows deep, until each symbol has one.
    private int[] lengths(List<Integer> used, int count) {
        List<Integer> depths = new ArrayList<>(List.of(1, 1));
        double deepening = random.nextDouble();
        while (depths.size() < used.size()) {
            int leaf = random.nextDouble() < deepening ? depths.size() - 1 : random.nextInt(depths.size());
            if (depths.get(leaf) < HuffmanCode.MAX_BITS) {
                depths.set(leaf, depths.get(leaf) + 1);
                depths.add(depths.get(leaf));
            }
        }
        int[] lengths = new int[count];
        for (int i = 0; i < used.size(); i++) {
            lengths[used.get(i)] = depths.get(i);
        }
        return lengths;
    }

    private static int[] words(int[] lengths) {
        int[] words = new int[lengths.length];
        int next = 0;
        for (int length = 1; length <= HuffmanCode.MAX_BITS; length++, next <<= 1) {
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                if (lengths[symbol] == length) {
                    words[symbol] = next++;
                }
            }
        }
        return words;
    }

    private void word(int word, int length) {
        number(Integer.reverse(word) >>> (Integer.SIZE - length), length);
    }

    private void number(int value, int count) {
        for (int i = 0; i < count; i++) {
            bits.set(size++, ((value >>> i) & 1) != 0);
        }
    }
}
