package dev.millrace.embulk.liquid;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import liqp.TemplateContext;
import liqp.nodes.LNode;
import liqp.tags.Tag;
import org.jspecify.annotations.Nullable;

/// `{% include 'name' with value, key: value %}`. The library's own tag takes no keys, so this one stands in for it.
record Include(
        Liquid liquid, Site site, LNode name, @Nullable LNode with, Map<String, LNode> variables) implements LNode {
    /// Only makes the parser accept the name.
    static final Tag TAG = new Tag("partial") {
        @Override
        public Object render(TemplateContext context, LNode... nodes) {
            throw new IllegalStateException("the compiler replaces this tag");
        }
    };

    private static final Pattern OPENING = Pattern.compile("(?s)\\{%-?\\s*raw\\b.*?endraw|(\\{%-?\\s*)include\\b");
    private static final String TERM = "((?:'[^']*+'|\"[^\"]*+\"|[^\\s,'\"])++)";
    private static final Pattern HEAD = Pattern.compile(TERM + "(?:\\s+with\\s+" + TERM + ")?");
    private static final Pattern VARIABLE = Pattern.compile("[\\s,]*([\\w-]+)\\s*:\\s*" + TERM);

    static String renamed(String template) {
        return OPENING.matcher(template).replaceAll(found -> found.group(1) == null ? "$0" : "$1" + TAG.name);
    }

    static Include parse(String arguments, Function<String, LNode> expressions, Liquid liquid, Site site) {
        Matcher head = HEAD.matcher(arguments);
        Map<String, LNode> variables = new LinkedHashMap<>();
        int end = head.lookingAt() ? head.end() : 0;
        Matcher next = VARIABLE.matcher(arguments);
        while (next.region(end, arguments.length()).lookingAt()) {
            variables.put(next.group(1), expressions.apply(next.group(2)));
            end = next.end();
        }
        if (end == 0 || end < arguments.length()) {
            throw site.error("expected {% include 'name' %}, perhaps with more as in 'name', key: value");
        }
        LNode with = head.group(2) == null ? null : expressions.apply(head.group(2));
        return new Include(liquid, site, expressions.apply(head.group(1)), with, variables);
    }

    @Override
    public Object render(TemplateContext context) {
        if (!(name.render(context) instanceof CharSequence given)) {
            throw site.error("the name of what to include is not set; a name goes in quotes");
        }
        String template = given.toString();
        Map<String, @Nullable Object> scope = new HashMap<>();
        if (with != null) {
            scope.put(template.substring(template.lastIndexOf('/') + 1), with.render(context));
        }
        variables.forEach((key, value) -> scope.put(key, value.render(context)));
        return liquid.include(template, context.newChildContext(scope), site);
    }
}
