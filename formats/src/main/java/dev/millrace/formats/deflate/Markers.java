package dev.millrace.formats.deflate;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/// Stands in for the 32 KiB before a block while they are unknown, and puts them in once they are known.
///
/// A cell of two bytes holds a byte of content, or a marker: [#FIRST] plus the place of a byte in those 32 KiB.
final class Markers {
    static final int CELL_BYTES = Character.BYTES;

    /// The size of one marker for each place.
    static final int WINDOW_BYTES = Alphabet.MAX_DISTANCE * CELL_BYTES;

    private static final int FIRST = Alphabet.MAX_DISTANCE;

    /// Short runs get the loop compiled early.
    private static final int RUN_CELLS = 2048;

    private static final VarHandle CELLS = MethodHandles.byteArrayViewVarHandle(char[].class, ByteOrder.LITTLE_ENDIAN);
    private static final byte[] WINDOW = window();

    /// The byte that each value of a cell stands for.
    private final byte[] meanings = new byte[FIRST + Alphabet.MAX_DISTANCE];

    Markers() {
        for (int literal = 0; literal < Alphabet.END_OF_BLOCK; literal++) {
            meanings[literal] = (byte) literal;
        }
    }

    private static byte[] window() {
        byte[] cells = new byte[WINDOW_BYTES];
        for (int place = 0; place < Alphabet.MAX_DISTANCE; place++) {
            putCell(cells, place * CELL_BYTES, FIRST + place);
        }
        return cells;
    }

    /// Starts `cells` with all the markers in order.
    static void writeWindow(byte[] cells) {
        System.arraycopy(WINDOW, 0, cells, 0, WINDOW_BYTES);
    }

    static void putCell(byte[] cells, int at, int value) {
        CELLS.set(cells, at, (char) value);
    }

    /// Takes the 32 KiB before `end` as what the markers stand for.
    void define(byte[] window, int end) {
        System.arraycopy(window, end - Alphabet.MAX_DISTANCE, meanings, FIRST, Alphabet.MAX_DISTANCE);
    }

    /// Writes the bytes that the `count` cells from `from` on stand for. They may overwrite those cells.
    void replace(byte[] cells, int from, byte[] target, int start, int count) {
        for (int done = 0; done < count; done += RUN_CELLS) {
            replaceRun(cells, from + done * CELL_BYTES, target, start + done, Math.min(RUN_CELLS, count - done));
        }
    }

    private void replaceRun(byte[] cells, int from, byte[] target, int start, int count) {
        byte[] table = meanings;
        for (int i = 0; i < count; i++) {
            target[start + i] = table[(char) CELLS.get(cells, from + i * CELL_BYTES) & (table.length - 1)];
        }
    }
}
