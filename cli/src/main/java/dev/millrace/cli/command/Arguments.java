package dev.millrace.cli.command;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/// Declares a command's arguments. Each method returns what will give the value once the line has been parsed.
/// picocli's annotations would do the same, but reading them takes a third of a small job's time.
final class Arguments {
    private static final int HELP_WIDTH = 100;

    private final CommandSpec command;

    Arguments(String name, String description, String... examples) {
        command = CommandSpec.create().name(name);
        command.usageMessage().description(description).sortOptions(false).width(HELP_WIDTH);
        if (examples.length > 0) {
            command.usageMessage().footerHeading("%nExamples:%n").footer(examples);
        }
        command.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
    }

    CommandSpec command() {
        return command;
    }

    Supplier<String> positional(String label, String description) {
        return positional(label, description, true)::getValue;
    }

    Supplier<Optional<String>> optionalPositional(String label, String description) {
        PositionalParamSpec parameter = positional(label, description, false);
        return () -> Optional.ofNullable(parameter.getValue());
    }

    private PositionalParamSpec positional(String label, String description, boolean required) {
        var parameter = PositionalParamSpec.builder()
                .index(Integer.toString(command.positionalParameters().size()))
                .required(required)
                .arity(required ? "1" : "0..1")
                .type(String.class)
                .paramLabel(label)
                .description(description)
                .build();
        command.addPositional(parameter);
        return parameter;
    }

    /// @param usage the option's names and the label of its value, as in `-l --log-level LEVEL`
    <T> Supplier<Optional<T>> option(String usage, Class<T> type, String description) {
        int label = usage.lastIndexOf(' ');
        return add(OptionSpec.builder(usage.substring(0, label).split(" "))
                .paramLabel(usage.substring(label + 1))
                .type(type)
                .description(description));
    }

    /// @param negatable whether `--no-name` gives false
    Supplier<Optional<Boolean>> flag(String name, boolean negatable, String description) {
        return add(OptionSpec.builder(name.split(" "))
                .type(Boolean.class)
                .negatable(negatable)
                .description(description));
    }

    /// The options that were given, but for those named, as one text that does not depend on their order.
    String given(Set<String> except) {
        return command.options().stream()
                .filter(option -> !except.contains(option.longestName()) && option.getValue() != null)
                .map(option -> option.longestName() + "=" + option.getValue())
                .sorted()
                .collect(Collectors.joining("\0"));
    }

    /// An option that takes `KEY=VALUE` any number of times.
    Supplier<Optional<Map<String, String>>> pairs(String name, String description) {
        return add(OptionSpec.builder(name)
                .paramLabel("KEY=VALUE")
                .type(Map.class)
                .auxiliaryTypes(String.class, String.class)
                .description(description));
    }

    /// Options that take a value any number of times, do nothing, and are left out of the help.
    void ignored(String... names) {
        command.addOption(
                OptionSpec.builder(names).type(String[].class).hidden(true).build());
    }

    private <T> Supplier<Optional<T>> add(OptionSpec.Builder builder) {
        OptionSpec option = builder.build();
        command.addOption(option);
        return () -> Optional.ofNullable(option.getValue());
    }
}
