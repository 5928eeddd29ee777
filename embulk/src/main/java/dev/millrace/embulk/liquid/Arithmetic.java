package dev.millrace.embulk.liquid;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.BinaryOperator;
import liqp.PlainBigDecimal;
import liqp.TemplateContext;
import liqp.filters.Filter;

/// Liquid's arithmetic as Ruby does it: whole numbers divide towards minus infinity, so the hour before 0 is 23. The
/// library's own follows Java, and takes any word for zero.
final class Arithmetic extends Filter {
    static final List<Filter> FILTERS = List.of(
            new Arithmetic("plus", BigDecimal::add),
            new Arithmetic("minus", BigDecimal::subtract),
            new Arithmetic("times", BigDecimal::multiply),
            new Arithmetic(
                    "divided_by", (a, b) -> areWhole(a, b) ? floorDivide(a, b) : a.divide(b, MathContext.DECIMAL128)),
            new Arithmetic("modulo", (a, b) -> a.subtract(floorDivide(a, b).multiply(b))));

    private final BinaryOperator<BigDecimal> operation;

    private Arithmetic(String name, BinaryOperator<BigDecimal> operation) {
        super(name);
        this.operation = operation;
    }

    @Override
    public Object apply(Object value, TemplateContext context, Object... arguments) {
        BigDecimal left = number(value, context);
        BigDecimal right = number(get(0, arguments), context);
        BigDecimal result = operation.apply(left, right);
        return areWhole(left, right) ? result.longValueExact() : fraction(result.doubleValue());
    }

    /// It prints without an exponent, which the library's other filters could not read.
    private static BigDecimal fraction(double value) {
        BigDecimal digits = BigDecimal.valueOf(value);
        return new PlainBigDecimal(digits.setScale(Math.max(1, digits.scale())).toPlainString());
    }

    /// It has a scale exactly if it is not of a whole type.
    private BigDecimal number(Object value, TemplateContext context) {
        if (value instanceof Double literal) {
            return fraction(literal);
        }
        String text = asString(value, context).strip();
        if (!text.matches("([-+]?[0-9]+(\\.[0-9]+)?)?")) {
            throw new NumberFormatException();
        }
        return text.isEmpty() ? BigDecimal.ZERO : new BigDecimal(text);
    }

    private static boolean areWhole(BigDecimal a, BigDecimal b) {
        return a.scale() == 0 && b.scale() == 0;
    }

    private static BigDecimal floorDivide(BigDecimal a, BigDecimal b) {
        return a.divide(b, 0, RoundingMode.FLOOR);
    }
}
