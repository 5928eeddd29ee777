package dev.millrace.sql.function;

import dev.millrace.core.error.Messages;
import dev.millrace.sql.syntax.Position;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// The scalar functions by name. Groups of them are defined only when a search gets that far.
public final class Library {
    /// As the most arguments of a function: any number.
    public static final int MANY = Integer.MAX_VALUE;

    private final Iterator<Consumer<Library>> groups;
    private final Map<String, Definition> exact = new HashMap<>();
    private final Map<String, Definition> anyCase = new HashMap<>();

    public Library(List<Consumer<Library>> groups) {
        this.groups = groups.iterator();
    }

    public Definition define(String name, int arguments, Definition.Body body) {
        return define(name, arguments, arguments, body);
    }

    public Definition define(String name, int minArguments, int maxArguments, Definition.Body body) {
        var definition = new Definition(this, name, minArguments, maxArguments, body);
        name(name, definition, false);
        return definition;
    }

    void name(String name, Definition definition, boolean inAnyCase) {
        Definition earlier =
                inAnyCase ? anyCase.put(name.toLowerCase(Locale.ROOT), definition) : exact.put(name, definition);
        if (earlier != null && !earlier.equals(definition)) {
            throw new IllegalStateException(name + " is defined twice");
        }
    }

    public synchronized @Nullable Definition find(String name) {
        while (true) {
            Definition found = exact.getOrDefault(name, anyCase.get(name.toLowerCase(Locale.ROOT)));
            if (found != null || !groups.hasNext()) {
                return found;
            }
            groups.next().accept(this);
        }
    }

    /// Each function's own name, in order.
    public synchronized List<String> names() {
        groups.forEachRemaining(group -> group.accept(this));
        return exact.values().stream().map(Definition::name).distinct().sorted().toList();
    }

    public Definition require(String name, Position at) {
        Definition definition = find(name);
        if (definition == null) {
            throw at.error("the function " + Messages.quote(name) + " is unknown or not supported"
                    + Messages.suggest(name, names()));
        }
        return definition;
    }

    public Value apply(Call call) {
        return require(call.name(), call.at()).apply(call);
    }
}
