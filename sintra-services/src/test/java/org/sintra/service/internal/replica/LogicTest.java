package org.sintra.service.internal.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sintra.internal.wire.Bytes;
import org.sintra.service.internal.protocol.Outcome;
import org.sintra.service.internal.protocol.Request;

class LogicTest {
    private final byte[] buffer = Bytes.utf8("result").toArray();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aMachineSharesNoArrayWithItsReplica(boolean isQuery) {
        Logic.Handler scribbler = (client, payload) -> {
            Arrays.fill(payload, (byte) 0);
            return buffer;
        };
        Request request = new Request(isQuery, Bytes.utf8("request"));

        Outcome outcome =
                new Logic(scribbler, scribbler, out -> {}, in -> {}).run("alice", request, 0, Assertions::fail);
        Arrays.fill(buffer, (byte) 0);

        assertThat(request.payload()).isEqualTo(Bytes.utf8("request"));
        assertThat(outcome.bytes()).isEqualTo(Bytes.utf8("result"));
    }
}
