package dev.millrace.formats.guess;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.millrace.core.error.JobException;
import dev.millrace.core.error.Messages;
import dev.millrace.core.format.InputFormat;
import dev.millrace.core.format.ReadOptions;
import dev.millrace.core.runtime.Log;
import dev.millrace.core.type.DataType;
import dev.millrace.core.type.Field;
import dev.millrace.core.type.Schema;
import dev.millrace.formats.csv.CsvDialect;
import dev.millrace.formats.csv.read.CsvInput;
import dev.millrace.formats.csv.read.Habits;
import dev.millrace.formats.csv.read.HeaderNames;
import dev.millrace.formats.csv.read.SampleRecord;
import dev.millrace.formats.csv.read.StatedCsv;
import dev.millrace.formats.infer.ColumnEvidence;
import dev.millrace.formats.infer.InferredColumn;
import dev.millrace.formats.infer.Typing;
import dev.millrace.formats.parse.Notation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Settles the dialect and the titles of delimited text, and then its columns.
final class CsvSettling {
    /// Where the types are declared, a few rows show how their values are written.
    private static final int RECORDS_FOR_NOTATION = 100;

    private final CsvGuess guess;
    private final ReadOptions stated;
    private final Samples samples;
    private final List<Samples.Sampled> some;
    private final CsvDialect dialect;
    private final CsvColumns columns;
    private final Map<String, Integer> titleLines = new HashMap<>();
    private final Log log;
    private String unseen = "";

    /// @param some at least one
    CsvSettling(CsvGuess guess, Samples samples, List<Samples.Sampled> some) {
        this.guess = guess;
        this.stated = guess.stated();
        this.samples = samples;
        this.some = some;
        this.log = samples.input().context().log();
        this.dialect = findDialect();
        this.columns = new CsvColumns(stated.nullText() == null && !stated.allText(), dialect.quote());
    }

    private CsvDialect findDialect() {
        CsvDialect named = guess.named().dialect();
        if (!guess.leavesDialectOpen()) {
            return named;
        }
        List<Excerpt> excerpts = new ArrayList<>(samples.surprises());
        for (Samples.Sampled sampled : some) {
            excerpts.add(body(sampled));
            excerpts.addAll(sampled.probes());
        }
        CsvDialect found = Dialects.find(stated, named.delimiter(), body(some.getFirst()), excerpts);
        if (!guess.format().equals("tsv") || !named.quote().isEmpty()) {
            return found;
        }
        if (!found.delimiter().equals("\t")) {
            return stated.delimiter() == null ? found : named;
        }
        TabStyle style = TabStyle.of(found, stated, excerpts);
        if (style.doubtful() != null) {
            String doubt = some.getFirst().name() + ": the backslash in " + Messages.quote(style.doubtful());
            if (stated.schema() == null) {
                throw new JobException(doubt + " may be data or start a sequence such as \\n; "
                        + "keep it with --escape '', or decode it with --escape '\\'");
            }
            log.log(Log.Level.WARN, doubt + " is taken to start a sequence; if it is data, use --escape ''");
        }
        unseen = samples.cover(some) || (stated.schema() != null && !isRepeatable()) ? "" : style.unseen();
        return style.dialect();
    }

    private boolean isRepeatable() {
        return stated.sampling().repeatable() && samples.canReread();
    }

    private Excerpt body(Samples.Sampled sampled) {
        return sampled.head().afterLines(requireNonNullElse(stated.skipLines(), 0));
    }

    InputFormat settle() {
        Schema declared = stated.schema();
        return declared == null ? inferColumns() : fitTo(declared);
    }

    private Top top(Samples.Sampled sampled, int maxRecords, @Nullable Predicate<SampleRecord> isHeader) {
        List<SampleRecord> records = body(sampled).records(dialect, maxRecords);
        if (stated.skipLines() != null || !guess.leavesDialectOpen() || records.isEmpty()) {
            return Top.at(records, 0);
        }
        Top top = Top.find(records, Boolean.FALSE.equals(stated.header()) ? _ -> false : isHeader);
        if (top.titleLines() > 0) {
            titleLines.put(sampled.name(), top.titleLines());
        }
        return top;
    }

    /// The parser matches the header with the declared columns by itself.
    private InputFormat fitTo(Schema declared) {
        Predicate<SampleRecord> isHeader = record -> declared.size() > 1
                && !HeaderNames.places(declared.names(), record.texts()).contains(-1);
        Top top = top(some.getFirst(), Dialects.FEW_RECORDS, isHeader);
        if (!dialect.equals(guess.named().dialect()) || !DeclaredColumns.arePlain(declared, top)) {
            titleLines.clear();
            top = top(some.getFirst(), RECORDS_FOR_NOTATION, isHeader);
        }
        if (top.titleLines() > 0 && samples.canReread()) {
            samples.forEachHead(sampled -> top(sampled, RECORDS_FOR_NOTATION, isHeader));
        }
        boolean named = !top.table().isEmpty() && isHeader.test(top.table().getFirst());
        boolean header = named || Boolean.TRUE.equals(stated.header());
        List<InferredColumn> described = DeclaredColumns.describe(stated, declared, top, named, dialect.delimiter());
        var findings =
                new Findings(new Findings.Delimited(dialect, top.titleLines(), header, null), described, Set.of());
        CsvInput input = StatedCsv.of(guess.format(), stated, dialect).with(habits(described));
        if (!dialect.equals(guess.named().dialect())
                || !titleLines.isEmpty()
                || !input.habits().notations().isEmpty()) {
            findings.log(log);
        }
        return guessed(input, findings, !samples.cover(some));
    }

    private InputFormat inferColumns() {
        Samples.Sampled first = some.getFirst();
        int maxRecords = stated.allText() ? RECORDS_FOR_NOTATION : Integer.MAX_VALUE;
        Top top = top(first, maxRecords, null);
        var headers = new Headers(guess.named(), dialect, first, body(first), top);
        boolean header = headers.isPresent();
        Consumer<Samples.Sampled> look = sampled -> {
            Predicate<SampleRecord> isHeader = record -> header && headers.areKnown(record.texts(), columns);
            Top own = sampled.name().equals(first.name()) ? top : top(sampled, maxRecords, isHeader);
            if (!own.table().isEmpty()) {
                see(sampled, own, headers.names(sampled.name(), own, columns), header ? 1 : 0);
            }
        };
        some.forEach(look);
        boolean complete = samples.cover(some) && !stated.allText();
        boolean undecided = !complete && isRepeatable() && typed().stream().anyMatch(column -> column.doubt() != null);
        boolean everything = samples.canReread() && (stated.sampling().everything() || undecided);
        if (everything || (samples.canReread() && !titleLines.isEmpty())) {
            samples.forEachHead(look);
        }
        CsvInput input = StatedCsv.of(guess.format(), stated, dialect)
                .with(CsvInput.textColumns(columns.names()), header ? CsvInput.Header.SOME_NAMES : CsvInput.Header.NONE)
                .with(habits(List.of()));
        if (everything) {
            // A value that is not UTF-8 counts too, or else its type would be found wanting again.
            var texts = new Schema(columns.names().stream()
                    .map(name -> new Field(name, DataType.BINARY, true))
                    .toList());
            samples.input()
                    .survey(
                            guessed(input, findings(top, header), false),
                            texts,
                            () -> columns.blank(headers.isInferred()))
                    .forEach(columns::addAll);
        }
        Findings findings = findings(top, header);
        if (stated.sampling().forTable()) {
            findings.refuseDoubts();
        }
        findings.log(log);
        String nullText = requireNonNull(findings.delimited()).nullText();
        input = input.with(findings.schema(), input.layout().header())
                .with(habits(findings.columns()))
                .guessing();
        return guessed(nullText == null ? input : input.withNullText(nullText), findings, !complete && !everything);
    }

    private void see(Samples.Sampled sampled, Top top, List<String> header, int headerRows) {
        List<ColumnEvidence> ofFields = columns.place(header);
        // Rows that are wider than their header end in a delimiter, or else are damaged.
        int width = top.width() == header.size() + 1 ? top.width() : header.size();
        columns.see(ofFields, top.table().subList(headerRows, top.table().size()), width, stated.nullText());
        for (Excerpt probe : stated.allText() ? List.<Excerpt>of() : sampled.probes()) {
            // A header that comes again must not pass for text: the job is to stop there, and tell its line.
            List<SampleRecord> rows = probe.midwayRecords(dialect, width).stream()
                    .filter(record ->
                            headerRows == 0 || !record.repeats(top.table().getFirst()))
                    .toList();
            columns.see(ofFields, rows, width, stated.nullText());
        }
    }

    private List<InferredColumn> typed() {
        return columns.typed(stated.allText() ? (name, _) -> InferredColumn.text(name) : typing()::column);
    }

    private Typing typing() {
        return new Typing(stated, columns.evidence(), dialect.delimiter());
    }

    private Findings findings(Top top, boolean header) {
        Typing typing = typing();
        int skipped = requireNonNullElse(stated.skipLines(), top.titleLines());
        String nullText = dialect.backslashSequences() ? null : typing.nullText();
        return new Findings(new Findings.Delimited(dialect, skipped, header, nullText), typed(), typing.nullWords());
    }

    private Habits habits(List<InferredColumn> described) {
        Map<String, Notation> notations = new HashMap<>();
        for (InferredColumn column : described) {
            if (!column.notation().equals(Notation.STANDARD)) {
                notations.put(column.field().name(), column.notation());
            }
        }
        return new Habits(notations, titleLines, unseen, columns.areSparse());
    }

    /// @param partial whether columns or values may yet depart from the findings
    private GuessedInput guessed(CsvInput input, Findings findings, boolean partial) {
        List<String> marks =
                new ArrayList<>(unseen.chars().mapToObj(Character::toString).toList());
        String escaped = "\\".concat(dialect.quote());
        if (guess.leavesDialectOpen()
                && stated.escape() == null
                && !samples.cover(some)
                && Dialects.mayEscape(dialect, escaped)) {
            marks.add(escaped);
        }
        return new GuessedInput(input, findings, partial && stated.schema() == null, marks, isRepeatable());
    }
}
