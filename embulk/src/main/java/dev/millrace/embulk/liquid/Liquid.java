package dev.millrace.embulk.liquid;

import dev.millrace.core.error.UsageException;
import dev.millrace.embulk.config.ConfigText;
import dev.millrace.embulk.config.Document;
import dev.millrace.embulk.plugin.LocalPaths;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntFunction;
import liqp.TemplateContext;
import liqp.TemplateParser;
import liqp.exceptions.LiquidException;
import liqp.nodes.LNode;
import liqp.org.antlr.v4.runtime.tree.ParseTree;
import liqp.parser.Flavor;

/// One rendering of a config template and of those that it includes. No message quotes a template or a value, since
/// either may hold a secret.
public final class Liquid {
    private static final int MAX_ITERATIONS = 100_000;
    private static final int MAX_INCLUDE_DEPTH = 32;

    private final Path config;
    private final Rendering rendering = new Rendering();
    private final TemplateParser parser = newParser();
    private int depth;

    private Liquid(Path config) {
        this.config = config;
    }

    private static TemplateParser newParser() {
        var builder = new TemplateParser.Builder()
                .withFlavor(Flavor.LIQUID)
                .withTag(Include.TAG)
                .withFilter(new DateFilter())
                .withMaxIterations(MAX_ITERATIONS);
        Arithmetic.FILTERS.forEach(builder::withFilter);
        return builder.build();
    }

    /// Throws a [UsageException] with file and line for any fault, such as a variable that is printed but not set.
    public static ConfigText render(Path config, Map<String, String> environment) {
        var liquid = new Liquid(config);
        try {
            liquid.render(config, new TemplateContext(liquid.parser, Map.of("env", environment)));
        } catch (StackOverflowError _) {
            throw new UsageException(config + ": the template is nested too deeply");
        }
        return liquid.rendering.finish(config.toString());
    }

    /// `dir/x` stands for `dir/_x.yml.liquid` beside the config, whichever template asks.
    Object include(String name, TemplateContext context, Site site) {
        int base = name.lastIndexOf('/') + 1;
        Path file = config.resolveSibling(
                LocalPaths.checked(name.substring(0, base) + "_" + name.substring(base) + ".yml.liquid"));
        if (!Files.exists(file)) {
            throw site.error("cannot include " + file + ": no such file");
        }
        if (++depth > MAX_INCLUDE_DEPTH) {
            throw site.error("includes are nested more than " + MAX_INCLUDE_DEPTH + " deep; does one include itself?");
        }
        Object result = render(file, context);
        depth--;
        return result;
    }

    private Object render(Path path, TemplateContext context) {
        String source = Document.text(path).replaceFirst("^\uFEFF", "").replaceAll("\r(?!\n)", "\n");
        var file = new TemplateFile(path.toString(), source.lines().toList());
        LNode template = new Compiler(this, parser, rendering, file).visit(parse(Include.renamed(source), file::site));
        return template.render(context);
    }

    ParseTree parse(String source, IntFunction<Site> siteOfLine) {
        try {
            return parser.parse(source).getParseTree();
        } catch (LiquidException e) {
            throw siteOfLine
                    .apply(e.line)
                    .error("not valid Liquid; check the tag's name, quotes and braces, and that each block ends");
        }
    }
}
