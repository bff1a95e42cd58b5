package org.sintra.service;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.sintra.service.Tally.bytes;

import com.google.common.hash.HashCode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Signature;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.sintra.Group;
import org.sintra.LocalGroup;
import org.sintra.internal.api.Insides;
import org.sintra.internal.keys.Membership;
import org.sintra.internal.node.NodeRuntime;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.client.Gathering;
import org.sintra.service.internal.protocol.Answer;

@Timeout(120)
class SigningTest {
    private static final LocalGroup GROUP = LocalGroup.startWithSigningKey(4);
    private static final List<SigningRequest> SEEN = new CopyOnWriteArrayList<>();

    /** The last party is silent. The others allow what is short or was not shown, and throw at "boom". */
    private static final List<SigningService> SERVICES = GROUP.nodes().subList(0, 3).stream()
            .map(node -> SigningService.start(node, request -> {
                SEEN.add(request);
                if (Arrays.equals(request.message().orElse(null), bytes("boom"))) {
                    throw new IOException("the register cannot be read");
                }
                return request.message().stream().allMatch(message -> message.length < 10);
            }))
            .toList();

    private final SigningClient client = SigningClient.open(GROUP);

    static boolean verifies(Group group, byte[] message, byte[] signature) throws GeneralSecurityException {
        Signature check = Signature.getInstance("SHA256withRSA");
        check.initVerify(group.signingKey().orElseThrow());
        check.update(message);
        return check.verify(signature);
    }

    @AfterEach
    void closeClient() {
        client.close();
    }

    @AfterAll
    static void closeGroup() {
        GROUP.close();
    }

    @Test
    void theJdkVerifiesASignatureMadeWithOnePartySilent() throws Exception {
        byte[] signature = client.sign(bytes("deed"));

        assertThat(verifies(GROUP.node(0).group(), bytes("deed"), signature)).isTrue();
        assertThat(verifies(GROUP.node(0).group(), bytes("deeds"), signature)).isFalse();
        assertThat(SEEN).allMatch(request -> request.client().equals("client"));
    }

    @Test
    void aLongStreamIsSignedByItsDigest() throws Exception {
        byte[] message = new byte[Client.MAX_PAYLOAD_BYTES + 1];

        byte[] signature = client.sign(new ByteArrayInputStream(message));

        assertThat(verifies(GROUP.node(0).group(), message, signature)).isTrue();
        assertThat(client.sign(message)).isEqualTo(signature);
    }

    @Test
    void whatThePolicyRefusesIsSignedOnceTPlusOnePartiesHaveRegisteredIt() throws Exception {
        byte[] message = bytes("too long for the policy");

        assertThatThrownBy(() -> client.sign(message))
                .isInstanceOf(RequestFailedException.class)
                .hasMessageContaining("refuse");
        SERVICES.get(0).register(message);
        assertThatThrownBy(() -> client.sign(message, Duration.ofSeconds(1)))
                .isInstanceOf(OutcomeUnknownException.class);
        SERVICES.get(2).register(message);

        assertThat(verifies(GROUP.node(0).group(), message, client.sign(message)))
                .isTrue();
    }

    @Test
    void aPolicyThatThrowsHasRefused() throws Exception {
        assertThatThrownBy(() -> client.sign(bytes("boom"))).isInstanceOf(RequestFailedException.class);
        assertThat(client.sign(bytes("calm"))).hasSize(256);
    }

    @Test
    void aBadShareIsNamedAndPassedOver() throws Exception {
        Hash digest = Hash.of(Bytes.utf8("deed"));
        List<String> culprits = new ArrayList<>();
        Gathering gathering = new Gathering(memberOf(0).group(), digest, culprits::add);

        assertThat(gathering.take(0, shareOf(0, digest))).isEmpty();
        assertThat(gathering.take(1, shareOf(1, Hash.of()))).isEmpty();
        assertThat(gathering.take(1, shareOf(1, digest))).isEmpty();
        assertThat(gathering.take(2, shareOf(3, digest))).isEmpty();

        assertThat(gathering.take(3, shareOf(3, digest)).orElseThrow().bytes().unwrap())
                .isEqualTo(client.sign(bytes("deed")));
        assertThat(culprits).containsExactly("party-1", "party-2");
    }

    @Test
    void aGroupWithoutTheKeySaysSo() {
        try (LocalGroup plain = LocalGroup.start(1)) {
            assertThatThrownBy(() -> SigningService.start(plain.node(0))).hasMessageContaining("signing = true");
        }
    }

    private static Membership memberOf(int party) {
        return Insides.of(GROUP.node(party), NodeRuntime.class).membership();
    }

    private static Answer.Signed shareOf(int party, Hash digest) {
        return new Answer.Signed(
                0,
                0,
                Optional.of(memberOf(party)
                        .signForClient(HashCode.fromBytes(digest.bytes().unwrap()))));
    }
}
