package dev.millrace.embulk.bigquery;

import dev.millrace.embulk.config.Section;
import dev.millrace.embulk.config.Value;
import dev.millrace.embulk.timestamp.TimestampFormats;
import dev.millrace.google.bigquery.schema.TableName;
import dev.millrace.google.bigquery.settings.Destination;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// Reads which tables the `bigquery` output uses, and its `mode`.
final class TargetOptions {
    /// Embulk's modes. All of them go through a temporary table, so that a failure changes nothing.
    private enum Mode {
        APPEND(Destination.Mode.APPEND),
        APPEND_DIRECT(Destination.Mode.APPEND),
        DELETE_IN_ADVANCE(Destination.Mode.RECREATE),
        REPLACE(Destination.Mode.REPLACE),
        REPLACE_BACKUP(Destination.Mode.REPLACE);

        private final Destination.Mode effect;

        Mode(Destination.Mode effect) {
            this.effect = effect;
        }
    }

    private final Section options;
    private final @Nullable String project;
    private final String dataset;

    /// One moment for all dated names.
    private final Instant now = Instant.now();

    TargetOptions(Section options) {
        this.options = options;
        this.project = options.find("destination_project")
                .map(value -> value.parse(TableName::checkProject))
                .orElse(null);
        this.dataset = options.require("dataset").text();
    }

    Destination destination() {
        Mode mode = options.find("mode")
                .map(value -> value.lowerCaseChoice(Mode.class))
                .orElse(Mode.APPEND);
        noteDifferences(mode);
        String name = options.require("table").parse(this::dated);
        TableName table = options.check(() -> new TableName(project, dataset, name));
        // As in the plugin's 0.4 releases, the copy job makes a missing table whatever this option says.
        boolean createTable =
                options.flag("auto_create_table", true) || (mode != Mode.APPEND_DIRECT && !table.isPartition());
        return new Destination(
                table,
                mode.effect,
                options.find("location").map(Value::text).orElse(null),
                options.flag("auto_create_dataset", false),
                createTable,
                backup(table, mode));
    }

    private void noteDifferences(Mode mode) {
        if (mode == Mode.APPEND_DIRECT || mode == Mode.DELETE_IN_ADVANCE) {
            options.differs(
                    "mode", "changes the table before the load has succeeded", "goes through a temporary table");
        }
        if (mode.effect == Destination.Mode.APPEND) {
            options.differs("mode", "appends only values of the table's types", "converts values to them exactly");
        } else if (mode.effect == Destination.Mode.REPLACE) {
            options.differs(
                    "mode",
                    "drops descriptions, policy tags and row access policies; no input file empties the table",
                    "keeps the first two, refuses a table with policies, and changes nothing without input");
        }
        if (mode != Mode.APPEND_DIRECT && !options.flag("auto_create_table", true)) {
            options.differs(
                    "auto_create_table",
                    "is a config error since 0.5.0",
                    "as in 0.4, only a partition needs the table");
        }
    }

    @Nullable
    TableName template() {
        return options.find("template_table")
                .map(value -> value.parse(name -> new TableName(project, dataset, name)))
                .orElse(null);
    }

    private @Nullable TableName backup(TableName table, Mode mode) {
        Optional<Value> oldName = options.find("table_name_old");
        Optional<Value> name = options.find("table_old").or(() -> oldName);
        Optional<Value> place = options.find("dataset_old");
        if (mode != Mode.REPLACE_BACKUP) {
            name.or(() -> place).ifPresent(value -> value.warn("has no effect without mode: replace_backup"));
            return null;
        }
        if (name.isEmpty() && place.isEmpty()) {
            throw options.error("mode replace_backup needs 'table_old' or 'dataset_old'");
        }
        String backupName = name.map(value -> value.parse(this::dated)).orElse(table.table());
        String backupDataset = place.map(Value::text).orElse(dataset);
        return options.check(() -> new TableName(project, backupDataset, backupName));
    }

    /// Fills in directives such as `%Y%m%d` in the machine's zone, as Embulk does.
    private String dated(String pattern) {
        if (!pattern.contains("%")) {
            return pattern;
        }
        return TimestampFormats.strftime(pattern, now.atZone(ZoneId.systemDefault()));
    }
}
