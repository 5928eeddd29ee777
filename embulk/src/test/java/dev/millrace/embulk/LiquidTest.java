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
            {{ '2024-12-30' | date: '%G-%V %T' }} {{ 'March 4, 2016' | date: '%F' }} => 2025-01 00:00:00 2016-03-04
            {{ '2024/3/5 1:02:03 +0900' | date: '%F %T %z %s' }} => 2024-03-05 01:02:03 +0900 1709568123
            {{ '2024-03-05T01:02:03.5Z' | date: '%s.%L' }} => 1709600523.500
            {{ '2024-03-05 01:02 UTC' | date: '%s' }}{{ env.X | date: '%F' | default: '!' }} => 1709600520!
            {{ '00' | minus: 1 | modulo: 24 }} {{ -7 | divided_by: 2 }} {{ env.N | divided_by: 3 }} => 23 -4 2
            {{ 7 | times: 1.5 }} {{ 8 | divided_by: 2.0 }} {{ 0.1 | plus: '0.2' }} => 10.5 4.0 0.3
            {{ 1709600523 | times: 1000.0 | round }} {{ 7 | divided_by: 2.0 | ceil | plus: 1 }} => 1709600523000 5
            {{ 1.256 | round: 2 | plus: 1 }} {{ -3 | abs | times: 2 }} {{ env.LIST | size | minus: 1 }} => 2.26 6 4
            {% assign n = env.N | plus: 0 %}{% if n == 8 %}{{ n | at_most: 3 | plus: 1 }}{% endif %} => 4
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
            {{ env.HUSH | plus: 1 }} => Liquid cannot evaluate this
            {{ env.HUSH | date: '%F' }} => Liquid cannot evaluate this
            {{ '2023-02-30' | date: '%F' }} => Liquid cannot evaluate this
            {{ 'now' | date: env.HUSH }} => Liquid cannot evaluate this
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
