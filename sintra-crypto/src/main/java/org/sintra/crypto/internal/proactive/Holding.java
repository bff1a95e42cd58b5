package org.sintra.crypto.internal.proactive;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the party at place i holds of a sharing φ. All of it is secret.
 *
 * @param row φ(0,i), φ(1,i) and so on, as many as fix the rest; or none, while the party has recovered its column alone
 * @param column likewise φ(i,0), φ(i,1) and so on
 */
public record Holding(List<BigInteger> row, List<BigInteger> column) {
    /** From checked values that peers have given, by peer: of its column at least t+1, and of its row any number. */
    public static Holding recover(Layout layout, Map<Integer, BigInteger> ofRow, Map<Integer, BigInteger> ofColumn) {
        checkArgument(ofColumn.size() >= layout.columnSize(), "too few values to fix a column");
        return new Holding(
                ofRow.size() < layout.rowSize() ? List.of() : line(layout, ofRow, layout.rowSize()),
                line(layout, ofColumn, layout.columnSize()));
    }

    /** What a party holds of the {@linkplain Commitment#sum sum} of sharings. */
    public static Holding sum(Layout layout, List<Holding> terms, List<BigInteger> weights) {
        return new Holding(sum(layout, terms, weights, Holding::row), sum(layout, terms, weights, Holding::column));
    }

    public BigInteger share() {
        return column.get(0);
    }

    public boolean hasRow() {
        return !row.isEmpty();
    }

    /** Where this party's row meets the other's column. */
    public BigInteger forColumnOf(Layout layout, int party) {
        return valueAt(layout, row, party + 1);
    }

    /** Where this party's column meets the other's row. */
    public BigInteger forRowOf(Layout layout, int party) {
        return valueAt(layout, column, party + 1);
    }

    @Override
    public String toString() {
        return "Holding";
    }

    private static BigInteger valueAt(Layout layout, List<BigInteger> line, int place) {
        return Lagrange.valueAt(
                layout.domain(), Maps.toMap(IntStream.range(0, line.size()).iterator(), line::get), place);
    }

    private static List<BigInteger> line(Layout layout, Map<Integer, BigInteger> byParty, int size) {
        Map<Integer, BigInteger> points = byParty.entrySet().stream()
                .limit(size)
                .collect(Collectors.toMap(each -> each.getKey() + 1, Map.Entry::getValue));
        return IntStream.range(0, size)
                .mapToObj(place -> Lagrange.valueAt(layout.domain(), points, place))
                .toList();
    }

    private static List<BigInteger> sum(
            Layout layout, List<Holding> terms, List<BigInteger> weights, Function<Holding, List<BigInteger>> line) {
        return IntStream.range(0, line.apply(terms.get(0)).size())
                .mapToObj(place -> Streams.zip(
                                terms.stream(),
                                weights.stream(),
                                (term, weight) -> line.apply(term).get(place).multiply(weight))
                        .reduce(BigInteger.ZERO, BigInteger::add))
                .map(layout.domain()::reduce)
                .toList();
    }
}
