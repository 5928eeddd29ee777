package dev.millrace.embulk;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.millrace.core.error.UsageException;
import dev.millrace.embulk.liquid.Liquid;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiquidTest extends WorkspaceTest {
    private static final Map<String, String> ENV = Map.of(
            "A", "a", "EMPTY", "", "N", "08", "LIST", "x,y,z", "TAG", "{{ env.A }}", "HUSH", "hush, hush2: 'hush");

    private String render(String template) {
        return Liquid.render(work.write("job.yml.liquid", "<" + template + ">"), ENV)
                .yaml();
    }

    private String error(String template) {
        var invocation = new Invocation(work.write("job.yml.liquid", template), null, null, Map.of(), ENV);
        return work.relative(assertThrows(UsageException.class, () -> EmbulkConfig.load(invocation))
                .getMessage());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            {{ env.A }}{{env['A'] | upcase}}{{ env.EMPTY }}{{ env.TAG }} => aA{{ env.A }}
            {{ env.X | default: 'd' }}{{ env.X | upcase | default: env.A }}{{ env.X | default: '' }} => da
            {{ env.A | default: env.X }}{{ env.X | default: env.Y | default: 1 }} => a1
            {% if env.X %}{{ env.X }}{% elsif env.Y == 'y' %}y{% else %}no{% endif %} => no
            {% if env.EMPTY %}set{% endif %}{% unless env.X %}!{% endunless %} => set!
            {% case env.X %}{% when 'a', 'b' %}1{% else %}2{% endcase %} => 2
            {% assign x = env.X %}{% if x %}1{% endif %}{{ x | default: 2 }} => 2
            {% assign l = env.LIST | split: ',' %}{% for c in l %}{{ c }}{{ forloop.index }}{% endfor %} => x1y2z3
            {% for i in (1..5) %}{{ i }}{% if i == 2 %}{% break %}{% endif %};{% endfor %} => 1;2
            {% capture c %}p{{ env.A }}{% if true %}q{% endif %}{% endcapture %}{{ c | size }}{{ c }} => 3paq
            {% raw %}{% include 'x' %}{% endraw %}{% comment %}{{ env.X }}{% endcomment %} => {% include 'x' %}
            a  {%- if true -%}  b  {%- endif %}{{ env.N | plus: 1 }} => ab9
            {{ '2020-03-01' | date: '%s' | minus: 86400 | date: '%Y/%m/%d' }} => 2020/02/29
            é😀{{ "it's" | replace: "'", '' }} => é😀its
            """)
    void rendersAsLiquidDoes(String template, String text) {
        assertThat(render(template)).isEqualTo("<" + text + ">");
    }

    @Test
    void nowIsInTheMachinesZone() {
        LocalDate before = LocalDate.now(ZoneId.systemDefault());
        assertThat(render("{{ 'now' | date: '%Y-%m-%d' }}")).isIn("<" + before + ">", "<" + before.plusDays(1) + ">");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            {{ env.X }} => env.X is not set
            {{ env.X | upcase }} => env.X is not set
            {{ env.A | append: env.X }} => env.X is not set
            {{ ENV.A }} => ENV.A is not set
            {% assign x = env.X %}{{ x }} => x is not set
            {% assign x = env.X | append: '/' %} => env.X is not set
            {% if env.A %}{{ env.X }}{% endif %} => env.X is not set
            {% for x in env.X %}{% endfor %} => env.X is not set
            {{ env.X | default: env.Y | upcase }} => neither the variable nor its default is set
            {{ env.A | upcas }} => Liquid has no filter 'upcas'; did you mean 'upcase'?
            {{ env.HUSH | plus: env.HUSH }} => Liquid cannot evaluate this
            {{ env.A 'hush' }} => not valid Liquid
            {% iff hush %} => not valid Liquid
            {% include 'no/such' %} => cannot include no/_such.yml.liquid
            {% include such %} => the name of what to include is not set
            {% for i in (1..999999) %}{% endfor %} => the template's loops run too long
            """)
    void aFaultHasFileLineAndKey(String template, String message) {
        assertThat(error("in:\n  path: " + template + "\n"))
                .startsWith("job.yml.liquid, line 2: path: " + message)
                .doesNotContain("hush");
    }

    @Test
    void includesAreFoundFromTheConfigAndTakeVariables() {
        work.write("dir/_x.yml.liquid", "{{ x }}{{ a }}{{ b | default: '-' }}{% include 'y' %}{% assign z = 3 %}");
        work.write("_y.yml.liquid", "{{ env.A }}{{ a }}");

        assertThat(render("{%- include 'dir/x' with 0, a: 'p, q', b: env.X -%} {{ z }}{{ a | default: '.' }}"))
                .isEqualTo("<0p, q-ap, q3.>");
        work.write("_y.yml.liquid", "\n{% include 'y' %}");
        assertThat(error("{% include 'y' %}")).startsWith("_y.yml.liquid, line 2: includes are nested more than 32");
    }

    @Test
    void aFaultInTheConfigIsBlamedOnTheLineOfItsTemplate() {
        work.write("_in.yml.liquid", """
                {% if env.A %}
                  type: random
                  schema:
                {%- for i in (1..3) %}
                    😀{{ i }}: {% if i < 3 %}int{% else %}{{ env.A }}{% endif %}
                {%- endfor %}
                {% endif %}
                """);
        assertThat(error("in:\n{% include 'in' %}\nout: {type: null}\n"))
                .startsWith("_in.yml.liquid, line 5: in.schema.")
                .contains("not what the template filled in");

        work.write("_in.yml.liquid", "  type: random\n  schema: {a: int}\n\n\n");
        assertThat(error("in:\n{% include 'in' %}\nout: {type: null}\nexce: {}\n"))
                .isEqualTo("job.yml.liquid, line 4: exce: unknown key; did you mean 'exec'?");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            out: {type: clickhouse, host: h, table: t, password: {{ env.HUSH }}'} => out.{{ }}: unknown key
            out: {type: clickhouse, host: h, table: t, password: {{ env.HUSH }} } => not valid YAML
            out: {type: "{{ env.HUSH }}"} => out.type: what the template filled in is not a supported output
            out: {type: stdout, timezone: "{{ env.HUSH }}"} => out.timezone:
            """)
    void noMessageShowsTheValueOfAVariable(String line, String message) {
        assertThat(error("in: {type: random, schema: {a: int}}\n" + line + "\n"))
                .startsWith("job.yml.liquid, line 2")
                .contains(message)
                .doesNotContain("hush");
    }
}
