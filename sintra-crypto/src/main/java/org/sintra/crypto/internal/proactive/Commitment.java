package org.sintra.crypto.internal.proactive;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.sintra.crypto.internal.proactive.Domain.Element;

/**
 * Feldman's commitment to a polynomial φ: the generator to the power of each coefficient.
 *
 * @param elements by the power of x, and then of y
 */
public record Commitment(Layout layout, List<List<Element>> elements) {
    /** The weights for the {@link #sum} of the sharings that so many parties as the threshold have made of their shares. */
    public List<BigInteger> weightsOf(List<Integer> dealers) {
        checkArgument(dealers.size() == layout.rowSize(), "%s dealers are needed", layout.rowSize());
        return Lagrange.weights(layout, dealers);
    }

    /** The weighted sum of sharings with one layout. */
    public static Commitment sum(List<Commitment> terms, List<BigInteger> weights) {
        Layout layout = terms.get(0).layout;
        List<List<Element>> sum = new ArrayList<>();
        for (int x = 0; x < layout.rowSize(); x++) {
            List<Element> ofY = new ArrayList<>();
            for (int y = 0; y < layout.columnSize(); y++) {
                Element element = terms.get(0).elements.get(x).get(y).power(weights.get(0));
                for (int term = 1; term < terms.size(); term++) {
                    element =
                            element.times(terms.get(term).elements.get(x).get(y).power(weights.get(term)));
                }
                ofY.add(element);
            }
            sum.add(ofY);
        }
        return new Commitment(layout, sum);
    }

    public boolean sharesZero() {
        return constant().matches(layout.domain().commit(BigInteger.ZERO));
    }

    /** Whether this is a sharing of that party's share of an earlier one. */
    public boolean sharesShareOf(Commitment earlier, int party) {
        return constant().matches(earlier.ofShare(party).power(layout.lift()));
    }

    /** Whether this is a party's whole holding, and no longer than an honest dealer's. */
    public boolean isDealt(int party, Holding holding) {
        return holding.row().size() == layout.rowSize()
                && holding.column().size() == layout.columnSize()
                && Stream.concat(holding.row().stream(), holding.column().stream())
                        .allMatch(value -> value.bitLength() <= layout.dealtBits())
                && beginsWith(row(party + 1), holding.row())
                && beginsWith(column(party + 1), holding.column());
    }

    /** Whether this is the value at which one party's column meets another's row. */
    public boolean isCrossing(int columnOf, int rowOf, BigInteger value) {
        return value.bitLength() <= layout.valueBits() && opens(valueAt(row(rowOf + 1), columnOf + 1), value);
    }

    public boolean isShare(int party, BigInteger value) {
        return opens(ofShare(party), value);
    }

    /** The commitment to φ(x,0), whose values are the shares. */
    List<Element> ofShares() {
        return elements.stream().map(ofY -> ofY.get(0)).toList();
    }

    Element ofShare(int party) {
        return valueAt(ofShares(), party + 1);
    }

    private Element constant() {
        return elements.get(0).get(0);
    }

    private List<Element> row(int place) {
        return elements.stream().map(ofY -> valueAt(ofY, place)).toList();
    }

    private List<Element> column(int place) {
        return IntStream.range(0, layout.columnSize())
                .mapToObj(y -> valueAt(Lists.transform(elements, ofY -> ofY.get(y)), place))
                .toList();
    }

    private boolean beginsWith(List<Element> line, List<BigInteger> values) {
        return IntStream.range(0, values.size()).allMatch(place -> opens(valueAt(line, place), values.get(place)));
    }

    private boolean opens(Element element, BigInteger value) {
        return layout.domain().reduce(value).equals(value)
                && element.matches(layout.domain().commit(value));
    }

    private static Element valueAt(List<Element> line, int place) {
        Element value = line.get(line.size() - 1);
        for (int power = line.size() - 2; power >= 0; power--) {
            value = value.power(BigInteger.valueOf(place)).times(line.get(power));
        }
        return value;
    }
}
