package org.sintra.crypto.internal.proactive;

import static com.google.common.primitives.Bytes.concat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.sintra.crypto.internal.Hashes;

/** A dealer's secret polynomial. All its coefficients but the constant follow from a seed. */
public final class Polynomial {
    private static final byte[] DOMAIN = "SINTRA-V01-Coefficient".getBytes(UTF_8);

    private final Layout layout;

    /** By the power of x, and then of y. */
    private final List<List<BigInteger>> coefficients = new ArrayList<>();

    /** Shares a secret. The seed must serve for nothing else. */
    public Polynomial(Layout layout, BigInteger secret, byte[] seed) {
        this.layout = layout;
        for (int x = 0; x < layout.rowSize(); x++) {
            List<BigInteger> ofY = new ArrayList<>();
            for (int y = 0; y < layout.columnSize(); y++) {
                byte[] drawn = Hashes.expand(
                        concat(seed, new byte[] {(byte) x, (byte) y}),
                        DOMAIN,
                        (layout.coefficientBits() + 7) / Byte.SIZE);
                BigInteger random =
                        new BigInteger(1, drawn).shiftRight(drawn.length * Byte.SIZE - layout.coefficientBits());
                ofY.add(layout.domain().reduce(x + y == 0 ? secret.multiply(layout.lift()) : random));
            }
            coefficients.add(ofY);
        }
    }

    /** This takes an exponentiation for each coefficient. */
    public Commitment commit() {
        return new Commitment(
                layout,
                coefficients.stream()
                        .map(ofY -> ofY.stream().map(layout.domain()::commit).toList())
                        .toList());
    }

    public Holding holdingOf(int party) {
        List<BigInteger> row =
                coefficients.stream().map(ofY -> valueAt(ofY, party + 1)).toList();
        List<BigInteger> column = IntStream.range(0, layout.columnSize())
                .mapToObj(y -> valueAt(Lists.transform(coefficients, ofY -> ofY.get(y)), party + 1))
                .toList();
        return new Holding(firstValues(row), firstValues(column));
    }

    private List<BigInteger> firstValues(List<BigInteger> line) {
        return IntStream.range(0, line.size())
                .mapToObj(place -> valueAt(line, place))
                .toList();
    }

    private BigInteger valueAt(List<BigInteger> line, int place) {
        BigInteger value = BigInteger.ZERO;
        for (BigInteger coefficient : Lists.reverse(line)) {
            value = value.multiply(BigInteger.valueOf(place)).add(coefficient);
        }
        return layout.domain().reduce(value);
    }
}
