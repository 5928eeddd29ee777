package dev.millrace.formats.cast;

import dev.millrace.core.error.UsageException;
import dev.millrace.core.type.DataType;
import dev.millrace.formats.parse.ValueParser;
import dev.millrace.formats.print.ValuePrinters;
import dev.millrace.formats.print.ValueStyle;
import org.jspecify.annotations.Nullable;

/// Which steps lead from one type to another.
final class Routes {
    /// Holds the seconds from the epoch of any instant.
    private static final DataType.Decimal EPOCH_SECONDS = new DataType.Decimal(28, 9);

    private Routes() {}

    static Cast between(Cast cast, DataType target) {
        if (cast.type().equals(target)) {
            return cast;
        }
        Cast route = switch (target) {
            case DataType.Text _ -> toText(cast);
            case DataType.FixedText _, DataType.Enumeration _ -> parse(toText(cast), target);
            case DataType.Binary _ ->
                Cast.isText(cast.type()) || cast.type() instanceof DataType.Json ? cast.as(target) : null;
            default -> toValue(cast, target);
        };
        if (route == null) {
            throw new UsageException(cast.type() + " cannot be converted to " + target);
        }
        return route;
    }

    private static Cast toText(Cast cast) {
        if (Cast.isText(cast.type()) || cast.type() instanceof DataType.Json) {
            return cast.as(DataType.STRING);
        }
        return cast.type() instanceof DataType.Binary
                ? parse(cast, DataType.STRING)
                : cast.printed(ValueStyle.Numbers.STANDARD);
    }

    static Cast parse(Cast text, DataType target) {
        return text.parsed(target, column -> ValueParser.of(target, null, column));
    }

    private static @Nullable Cast toValue(Cast cast, DataType target) {
        return switch (cast.type()) {
            case DataType.Text _, DataType.FixedText _, DataType.Enumeration _ -> parse(cast, target);
            case DataType.Json _ -> ValuePrinters.isBare(target) ? parse(cast, target) : null;
            case DataType.Bool _, DataType.Int _, DataType.Floating _, DataType.Decimal _ -> fromNumber(cast, target);
            case DataType.Date _ ->
                target instanceof DataType.DateTime instants ? TimeCasts.midnight(cast, instants) : null;
            case DataType.Time time ->
                target instanceof DataType.Time(int precision)
                        ? TimeCasts.toPrecision(cast, time.precision(), precision)
                                .as(target)
                        : null;
            case DataType.DateTime instants -> fromInstant(cast, instants, target);
            case DataType.Binary _, DataType.Uuid _ -> null;
        };
    }

    private static @Nullable Cast fromNumber(Cast cast, DataType target) {
        if (target instanceof DataType.Json) {
            return parse(toText(cast), target);
        }
        if (target instanceof DataType.DateTime instants && !(cast.type() instanceof DataType.Bool)) {
            Cast seconds = cast.type() instanceof DataType.Int ? cast.to(DataType.INT64) : cast.to(EPOCH_SECONDS);
            return TimeCasts.fromEpochSeconds(seconds, instants.zone()).to(target);
        }
        return ValuePrinters.isBare(target) ? NumberCasts.between(cast, target) : null;
    }

    private static @Nullable Cast fromInstant(Cast cast, DataType.DateTime source, DataType target) {
        return switch (target) {
            case DataType.DateTime instants ->
                TimeCasts.toPrecision(cast, source.precision(), instants.precision())
                        .as(target);
            case DataType.Date _ ->
                TimeCasts.day(TimeCasts.wallClock(cast, source.zone()).checked(TimeCasts::requireMidnight));
            case DataType.Int _ -> TimeCasts.toWholeSeconds(cast).to(target);
            case DataType.Floating _, DataType.Decimal _ ->
                cast.mapped(EPOCH_SECONDS, TimeCasts::toSeconds).to(target);
            default -> null;
        };
    }
}
