package dev.millrace.embulk.liquid;

import dev.millrace.core.error.Messages;
import dev.millrace.core.error.UsageException;
import java.util.List;
import liqp.LValue;
import liqp.TemplateContext;
import liqp.TemplateParser;
import liqp.exceptions.ExceededMaxIterationsException;
import liqp.filters.Filter;
import liqp.nodes.BlockNode;
import liqp.nodes.FilterNode;
import liqp.nodes.LNode;
import liqp.nodes.LookupNode;
import liqp.org.antlr.v4.runtime.ParserRuleContext;
import liqp.org.antlr.v4.runtime.Token;
import liqp.org.antlr.v4.runtime.misc.Interval;
import liqp.org.antlr.v4.runtime.tree.ParseTree;
import liqp.parser.v4.NodeVisitor;
import liquid.parser.v4.LiquidParser.AssignmentContext;
import liquid.parser.v4.LiquidParser.AtomContext;
import liquid.parser.v4.LiquidParser.Atom_othersContext;
import liquid.parser.v4.LiquidParser.BlockContext;
import liquid.parser.v4.LiquidParser.Capture_tagContext;
import liquid.parser.v4.LiquidParser.Case_tagContext;
import liquid.parser.v4.LiquidParser.Elsif_tagContext;
import liquid.parser.v4.LiquidParser.FilterContext;
import liquid.parser.v4.LiquidParser.If_tagContext;
import liquid.parser.v4.LiquidParser.Lookup_id_indexesContext;
import liquid.parser.v4.LiquidParser.Other_tagContext;
import liquid.parser.v4.LiquidParser.OutputContext;
import liquid.parser.v4.LiquidParser.ParseContext;
import liquid.parser.v4.LiquidParser.Simple_tagContext;
import liquid.parser.v4.LiquidParser.Table_tagContext;
import liquid.parser.v4.LiquidParser.Unless_tagContext;
import org.jspecify.annotations.Nullable;

/// The library's compiler with two additions: all text is printed with its origin, and a variable that is not set is
/// an error wherever it would pass for empty text.
final class Compiler extends NodeVisitor {
    private static final String DEFAULT = "default";

    private final Liquid liquid;
    private final TemplateParser parser;
    private final Rendering rendering;
    private final TemplateFile file;

    Compiler(Liquid liquid, TemplateParser parser, Rendering rendering, TemplateFile file) {
        super(parser.insertions, parser.filters, true);
        this.liquid = liquid;
        this.parser = parser;
        this.rendering = rendering;
        this.file = file;
    }

    @Override
    public BlockNode visitBlock(BlockContext block) {
        var node = new BlockNode();
        block.atom().forEach(atom -> node.add(printing(atom)));
        return node;
    }

    private LNode printing(AtomContext atom) {
        var inner = new BlockNode();
        inner.add(visit(atom));
        boolean literal = atom instanceof Atom_othersContext;
        Site site = literal ? file.site(atom.getStart().getLine()) : site(atom);
        ParseTree tag = atom.getChild(0).getChild(0);
        boolean captures =
                tag instanceof Capture_tagContext || tag instanceof Table_tagContext || tag instanceof Other_tagContext;
        return context -> {
            try {
                Object value = captures ? rendering.captured(() -> inner.render(context)) : inner.render(context);
                boolean leavesLoop = LValue.BREAK.equals(value) || LValue.CONTINUE.equals(value);
                return leavesLoop ? value : rendering.print(value.toString(), site, !literal);
            } catch (RuntimeException e) {
                throw explained(e, site);
            }
        };
    }

    /// The library's messages quote values, so they are dropped.
    private static UsageException explained(Throwable failure, Site site) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof UsageException ours) {
                return ours;
            }
        }
        return site.error(
                failure instanceof ExceededMaxIterationsException
                        ? "the template's loops run too long"
                        : "Liquid cannot evaluate this; check the count of arguments, and any number, date or format");
    }

    @Override
    public LNode visitSimple_tag(Simple_tagContext tag) {
        if (!tag.SimpleTagId().getText().equals(Include.TAG.name)) {
            return super.visitSimple_tag(tag);
        }
        Token name = tag.SimpleTagId().getSymbol();
        String arguments = name.getInputStream()
                .getText(Interval.of(name.getStopIndex() + 1, tag.getStop().getStartIndex() - 1));
        Site site = site(tag);
        return Include.parse(arguments.strip(), text -> expression(text, site), liquid, site);
    }

    /// An argument of `include` may be unset, like the value of `assign`: its use decides.
    private LNode expression(String text, Site site) {
        var template = (ParseContext) liquid.parse("{% assign _ = " + text + " %}", _ -> site);
        return visit(
                template.block().atom(0).getChild(AssignmentContext.class, 0).expr());
    }

    @Override
    public LookupNode visitLookup_id_indexes(Lookup_id_indexesContext lookup) {
        LookupNode plain = super.visitLookup_id_indexes(lookup);
        if (mayBeUnset(lookup)) {
            return plain;
        }
        return new LookupNode("") {
            @Override
            public Object render(TemplateContext context) {
                Object value = plain.render(context);
                if (value == null) {
                    throw site(lookup)
                            .error(Messages.printable(lookup.getText())
                                    + " is not set; set it, test it with {% if %}, or add | default: ''");
                }
                return value;
            }
        };
    }

    private static boolean mayBeUnset(ParserRuleContext part) {
        return switch (part.getParent()) {
            case FilterContext filter -> isDefault(filter);
            case OutputContext output -> output.filter().stream().anyMatch(Compiler::isDefault);
            case AssignmentContext assignment ->
                assignment.filter().isEmpty() || assignment.filter().stream().anyMatch(Compiler::isDefault);
            case If_tagContext _, Elsif_tagContext _, Unless_tagContext _, Case_tagContext _ -> true;
            case AtomContext _ -> false;
            default -> mayBeUnset(part.getParent());
        };
    }

    @Override
    public FilterNode visitFilter(FilterContext call) {
        String name = call.Id().getText();
        Filter filter = parser.filters.get(name);
        if (filter == null) {
            throw site(call)
                    .error("Liquid has no filter " + Messages.quote(name)
                            + Messages.suggest(name, parser.filters.getMap().keySet()));
        }
        FilterNode plain = super.visitFilter(call);
        List<FilterContext> chain = call.getParent().getRuleContexts(FilterContext.class);
        boolean lastResort =
                isDefault(call) && chain.stream().skip(chain.indexOf(call) + 1L).noneMatch(Compiler::isDefault);
        return new FilterNode(call, filter) {
            @Override
            public @Nullable Object apply(@Nullable Object value, TemplateContext context) {
                Object result = plain.apply(value, context);
                if (result == null && lastResort) {
                    throw site(call).error("neither the variable nor its default is set");
                }
                return result;
            }
        };
    }

    private static boolean isDefault(FilterContext filter) {
        return filter.Id().getText().equals(DEFAULT);
    }

    /// The first token of `{%-` takes in the white space before it.
    private Site site(ParserRuleContext part) {
        Token first = part.getStart();
        return file.site(first.getLine()
                + (int) first.getText().chars().filter(c -> c == '\n').count());
    }
}
