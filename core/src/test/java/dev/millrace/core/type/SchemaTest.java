package dev.millrace.core.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.core.error.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            uint8 | UInt8
            LowCardinality(Nullable(String)) | Nullable(String)
            Decimal64(4) | Decimal(18, 4)
            Date32 | Date
            DateTime | DateTime('UTC')
            DateTime64(6, 'Asia/Tokyo') | DateTime64(6, 'Asia/Tokyo')
            Enum8('it''s' = -1, 'b') | Enum('it\\'s' = -1, 'b' = 0)
            FixedString( 2 ) | FixedString(2)
            Time64(9) | Time64(9)
            """)
    void spellsEachTypeInOneWayThatReadsBack(String given, String spelled) {
        Field field = Schema.parse("a " + given).field(0);
        assertThat(field.typeName()).isEqualTo(spelled);
        assertThat(Schema.parse("a " + spelled).field(0)).isEqualTo(field);
    }

    @Test
    void takesAnyNameInQuotes() {
        assertThat(Schema.parse("`a, b` Bool, \"c\"\"\" Bool, 名前 String").names())
                .containsExactly("a, b", "c\"", "名前");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            a Strng | did you mean 'String'?
            a | expected a type for 'a'
            a Int8, a Int8 | two columns are named 'a'
            a Decimal(39, 0) | 1 to 38 digits
            a DateTime('Mars') | unknown time zone
            a Int8 b Int8 | expected ',' or the end
            """)
    void explainsWhatIsWrong(String text, String message) {
        assertThatThrownBy(() -> Schema.parse(text))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }
}
