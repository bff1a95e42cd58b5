package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.client.Verdict;
import org.sintra.service.internal.protocol.Outcome;

class CallsTest {
    @Test
    void aCallerSharesNoResultWithItsClient() {
        Outcome outcome = new Outcome(0, false, Bytes.utf8("result"));

        Arrays.fill(Calls.resultOf(new Verdict.Answered(outcome)), (byte) 0);

        assertThat(outcome.bytes()).isEqualTo(Bytes.utf8("result"));
    }
}
