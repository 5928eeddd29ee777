package dev.millrace.cli;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.bytes.ByteOutput;
import dev.millrace.core.error.JobException;
import dev.millrace.core.runtime.Resources;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Files of one page that is put together by hand, for what the writers at hand never produce.
class ParquetPagesTest {
    @TempDir
    Path directory;

    private final SchemaElement column =
            new SchemaElement("v").setType(Type.INT32).setRepetition_type(FieldRepetitionType.REQUIRED);
    private final DataPageHeader data = new DataPageHeader(1, Encoding.PLAIN, Encoding.RLE, Encoding.RLE);
    private final PageHeader header =
            new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(data);
    private CompressionCodec codec = CompressionCodec.UNCOMPRESSED;

    private Path file(int rows, String hex) throws IOException {
        byte[] content = HexFormat.of().parseHex(hex.replace(" ", ""));
        data.setNum_values(rows);
        header.setCompressed_page_size(content.length);
        if (!header.isSetUncompressed_page_size()) {
            header.setUncompressed_page_size(content.length);
        }
        var out = new ByteArrayOutputStream();
        out.write("PAR1".getBytes(US_ASCII));
        Util.writePageHeader(header, out);
        out.write(content);
        int end = out.size();
        var chunk = new ColumnMetaData(
                column.getType(), List.of(data.getEncoding()), List.of("v"), codec, rows, end - 4, end - 4, 4);
        var group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), end - 4, rows);
        List<SchemaElement> schema = List.of(new SchemaElement("root").setNum_children(1), column);
        Util.writeFileMetaData(new FileMetaData(1, schema, rows, List.of(group)), out);
        var trailer = new ByteOutput();
        trailer.writeInt(out.size() - end);
        trailer.write("PAR1".getBytes(US_ASCII));
        out.write(trailer.toByteArray());
        return Files.write(directory.resolve("a.parquet"), out.toByteArray());
    }

    private String read(int rows, String hex) throws IOException {
        return String.join("", ParquetJudge.ourRows(file(rows, hex), Resources.defaults()));
    }

    private void refuses(int rows, String hex, String reason) {
        assertThatThrownBy(() -> read(rows, hex))
                .isInstanceOf(JobException.class)
                .hasMessageContainingAll("a.parquet", "column 'v'", reason);
    }

    @Test
    void checksTheCrc() throws IOException {
        var crc = new CRC32();
        crc.update(new byte[] {7, 0, 0, 0});
        header.setCrc((int) crc.getValue());

        assertThat(read(1, "07000000")).isEqualTo("7|");
        refuses(1, "06000000", "does not match its CRC");
    }

    @Test
    void readsLevelsInTheOldPacking() throws IOException {
        column.setRepetition_type(FieldRepetitionType.OPTIONAL);
        data.setDefinition_level_encoding(Encoding.BIT_PACKED);

        assertThat(read(4, "90 01000000 02000000")).isEqualTo("1|null|null|2|");
    }

    @Test
    void readsBooleansInRuns() throws IOException {
        column.setType(Type.BOOLEAN);
        data.setEncoding(Encoding.RLE);

        assertThat(read(5, "04000000 0401 0302")).isEqualTo("1|1|0|1|0|");
    }

    @Test
    void readsDecimalsOfAnyLengthAndRefusesThoseWithTooManyDigits() throws IOException {
        column.setType(Type.BYTE_ARRAY)
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(3)
                .setScale(1);

        assertThat(read(3, "01000000 80  02000000 03e7  12000000" + "ff".repeat(16) + "fc19"))
                .isEqualTo("-128|999|-999|");
        refuses(1, "02000000 fc18", "too many digits for Decimal(3, 1)");
        refuses(1, "11000000 01" + "00".repeat(16), "too many digits");
        column.setPrecision(39);
        refuses(1, "01000000 00", "the type DECIMAL(39, 1) is not supported");
    }

    @Test
    void refusesValuesThatTheirAnnotationRulesOut() {
        column.setConverted_type(ConvertedType.UINT_8);
        refuses(1, "00010000", "256 is out of range for UInt8");
        column.setType(Type.BYTE_ARRAY).setConverted_type(ConvertedType.UTF8);
        refuses(1, "01000000 ff", "is not valid UTF-8");
        column.setConverted_type(ConvertedType.JSON);
        refuses(1, "01000000 7b", "is not JSON");
    }

    @Test
    void readsLz4WithAndWithoutHadoopsFrame() throws IOException {
        codec = CompressionCodec.LZ4;
        header.setUncompressed_page_size(8);

        assertThat(read(2, "80 01000000 02000000")).isEqualTo("1|2|");
        assertThat(read(2, "00000004 00000005 40 01000000  00000004 00000005 40 02000000"))
                .isEqualTo("1|2|");
    }

    @Test
    void refusesOtherCodecsAndImpossibleSizes() {
        codec = CompressionCodec.BROTLI;
        refuses(1, "00", "the codec BROTLI is not supported");
        codec = CompressionCodec.SNAPPY;
        header.setUncompressed_page_size(Integer.MAX_VALUE);
        refuses(1, "00", "a page of over 256 MiB");
    }
}
