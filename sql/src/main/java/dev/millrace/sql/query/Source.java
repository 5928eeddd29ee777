package dev.millrace.sql.query;

import dev.millrace.core.error.Messages;
import dev.millrace.sql.function.Literals;
import dev.millrace.sql.function.Value;
import dev.millrace.sql.syntax.Expr;
import dev.millrace.sql.syntax.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows of a `FROM` clause. In DuckDB each column has a name that occurs nowhere else in the query.
///
/// @param tables how many tables are joined
record Source(String from, List<Member> members, int tables, Plan.Order order) {
    /// A per-object column of a relation, whose objects may be dropped where the column fails a filter.
    record Origin(Relation relation, int index) {}

    /// How a column can be named.
    enum Access {
        OPEN,
        /// Left out of `*`.
        HIDDEN,
        /// A key of `USING` that only its table's name reaches, but that a result names without it.
        LEADING_KEY,
        /// Any other key of `USING`.
        OTHER_KEY
    }

    /// One column.
    ///
    /// @param qualifiers the names of its table, the usual one first
    /// @param withheld whether it is on the side of a `SEMI` join that gives no rows
    record Member(
            String name,
            List<String> qualifiers,
            Value value,
            Access access,
            @Nullable Origin origin,
            boolean withheld) {
        Member(String name, Value value) {
            this(name, List.of(), value, Access.OPEN, null, false);
        }

        static Member of(Relation relation, int index, List<String> qualifiers, Value value) {
            Relation.Column column = relation.columns().get(index);
            return new Member(
                    column.name(),
                    qualifiers,
                    value,
                    column.hidden() ? Access.HIDDEN : Access.OPEN,
                    column.perObject() ? new Origin(relation, index) : null,
                    false);
        }

        Member with(Access other) {
            return new Member(name, qualifiers, value, other, origin, withheld);
        }

        /// With a value that no longer tells which objects matter.
        Member with(Value other) {
            return new Member(name, qualifiers, other, access, null, withheld);
        }

        Member withhold() {
            return new Member(name, qualifiers, Literals.defaultOf(value.type()), access, null, true);
        }

        boolean isKey() {
            return access == Access.LEADING_KEY || access == Access.OTHER_KEY;
        }

        Term read(Position at) {
            if (withheld) {
                throw at.error("the column " + Messages.quote(name)
                        + " would come from an arbitrary match of the SEMI JOIN; select from the other table only");
            }
            return new Term.Read(value, origin, new Term.Site(name, at));
        }
    }

    /// Of two tables that have a name, the left one's column is meant. Among more it is ambiguous.
    @Nullable
    Member find(Expr.Name name) {
        List<Member> found = candidates(name.parts());
        if (isAmbiguous(found)) {
            throw name.at()
                    .error("the column " + Messages.quote(String.join(".", name.parts()))
                            + " is in several tables; put its table's name before it");
        }
        return found.isEmpty() ? null : found.getFirst();
    }

    private boolean isAmbiguous(List<Member> found) {
        return tables > 2 && found.stream().map(Member::qualifiers).distinct().count() > 1;
    }

    private List<Member> candidates(List<String> parts) {
        for (int split = parts.size() - 1; split >= 0; split--) {
            String qualifier = String.join(".", parts.subList(0, split));
            String name = String.join(".", parts.subList(split, parts.size()));
            List<Member> found = members.stream()
                    .filter(member -> member.name.equals(name)
                            && (qualifier.isEmpty() ? !member.isKey() : member.qualifiers.contains(qualifier)))
                    .toList();
            if (!found.isEmpty()) {
                return found;
            }
        }
        return List.of();
    }

    /// The columns that `*` or `t.*` stands for.
    List<Member> expand(Expr.Star star) {
        String qualifier = String.join(".", star.qualifier());
        List<Member> all = members.stream()
                .filter(member -> member.access != Access.HIDDEN
                        && (qualifier.isEmpty() ? !member.isKey() : member.qualifiers.contains(qualifier)))
                .toList();
        if (all.isEmpty()) {
            throw star.at().error("there is no table " + Messages.quote(qualifier) + " in FROM");
        }
        return all.stream()
                .filter(member -> !star.except().contains(member.name))
                .toList();
    }

    /// The column's name in a result: with its table's, if the name alone would mean something else.
    String label(Member member, boolean shadowed) {
        boolean plain = !shadowed;
        if (plain && tables > 1 && member.access != Access.LEADING_KEY) {
            List<Member> found = candidates(List.of(member.name));
            plain = !isAmbiguous(found) && found.indexOf(member) == 0;
        }
        return plain || member.qualifiers.isEmpty() ? member.name : member.qualifiers.getFirst() + "." + member.name;
    }
}
