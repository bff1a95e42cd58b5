package org.sintra.cli.io;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.sintra.internal.text.Printable;

class DeliveryLineTest {
    @Property(seed = "1", tries = 300)
    void aLineSurvivesTheRoundTripWhateverItsPayload(@ForAll long position, @ForAll byte[] payload) {
        DeliveryLine line = new DeliveryLine(position, "zürich 1", Printable.of(payload));

        assertThat(DeliveryLine.parse(line.format())).contains(line);
        assertThat(DeliveryLine.parse(line.format() + "\t")).isEmpty();
        assertThat(DeliveryLine.parse("x" + line.format())).isEmpty();
    }
}
