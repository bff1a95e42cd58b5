package org.sintra.internal.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sintra.internal.link.Frames.flip;
import static org.sintra.internal.link.Frames.hex;
import static org.sintra.internal.link.Frames.input;
import static org.sintra.internal.link.Frames.part;
import static org.sintra.internal.link.Frames.sha256;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sintra.internal.link.Handshake.Introduced;
import org.sintra.internal.link.Handshake.Linked;
import org.sintra.internal.link.Handshake.Refused;
import org.sintra.internal.link.Handshake.Step;
import org.sintra.internal.net.Link;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.MalformedException;
import org.sintra.internal.wire.Traffic;

final class HandshakeTest {
    private static final int VERSION_OFFSET = 7;

    private final CallerHandshake caller = caller(Configs.of(0), 1, "caller");
    private final CalleeHandshake callee = callee(Configs.of(1), "callee");

    /** The expected values were worked out from the documented format with Python's hmac and hashlib. */
    @Test
    void messagesAndKeysHaveTheDocumentedFormat() throws MalformedException {
        Step reply = step(callee, caller.hello());
        Linked linked = (Linked) step(caller, reply.answer());

        assertThat(sha256(caller.hello()))
                .isEqualTo("ef98768a470324c782e06eb1b671d9fa630cb9ae65acfed0232da481b47bb6fc");
        assertThat(sha256(reply.answer()))
                .isEqualTo("9b2b1104b569e06872ea46934ca91c1efaccb458e300984fa3a5db8911b3c3a4");
        assertThat(hex(linked.answer().unwrap()))
                .isEqualTo("ed86b0229f8bad4d1bf9eba208e4db93d47da9c71c21cd0a70ed3bfdcc743d8d");
        assertThat(hex(linked.keys().sending().getEncoded()))
                .isEqualTo("ac1214202b8ba62c9bda63bea202fde1710fb279312485dfcbfa95b12ed609e0");
        assertThat(hex(linked.keys().receiving().getEncoded()))
                .isEqualTo("5bfd0d9eefb6ab5a00d551eb8c36fabaf2ada72425bfee5fa2fc2be9255bb101");
    }

    @ParameterizedTest
    @CsvSource({"0, 3, VOTES", "3, 0, BULK"})
    void bothEndsAgreeOnTheLinkAndAKeyForEachDirection(int from, int to, Traffic traffic) throws MalformedException {
        CallerHandshake calling = caller(Configs.of(from), to, "caller");
        CalleeHandshake called = callee(Configs.of(to), "callee");

        Linked atCaller = (Linked) step(calling, step(called, calling.hello()).answer());
        Linked atCallee = (Linked) step(called, atCaller.answer());

        assertThat(atCaller.link()).isEqualTo(new Link(to, traffic));
        assertThat(atCallee.link()).isEqualTo(new Link(from, traffic));
        assertThat(atCaller.keys().sending()).isEqualTo(atCallee.keys().receiving());
        assertThat(atCaller.keys().receiving())
                .isEqualTo(atCallee.keys().sending())
                .isNotEqualTo(atCaller.keys().sending());
    }

    @Test
    void noMessageIsTakenBeforeItsLastByte() throws MalformedException {
        Bytes message = caller.hello();
        for (Handshake end : List.of(callee, caller, callee)) {
            for (int size = 0; size < message.size(); size++) {
                assertThat(end.read(input(part(message, 0, size)))).isEmpty();
            }
            Step step = step(end, message);
            assertThat(step).isNotInstanceOf(Refused.class);
            message = step.answer();
        }
    }

    @Test
    void aChangeToAnyByteOfAnyMessageIsRefused() throws MalformedException {
        Bytes hello = caller.hello();
        Bytes reply = step(callee, hello).answer();
        Bytes confirmation = step(caller, reply).answer();

        for (int i = 0; i < hello.size(); i++) {
            assertThat(refuses(callee(Configs.of(1), "callee"), flip(hello, i))).isTrue();
            assertThat(refuses(caller(Configs.of(0), 1, "caller"), flip(reply, i)))
                    .isTrue();
        }
        for (int i = 0; i < confirmation.size(); i++) {
            CalleeHandshake waiting = callee(Configs.of(1), "callee");
            assertThat(step(waiting, hello)).isInstanceOf(Introduced.class);
            assertThat(refuses(waiting, flip(confirmation, i))).isTrue();
        }
    }

    @Test
    void aRecordedHandshakeConvincesNeitherEnd() throws MalformedException {
        Bytes reply = step(callee, caller.hello()).answer();
        Bytes confirmation = step(caller, reply).answer();
        CalleeHandshake laterCallee = callee(Configs.of(1), "later");

        assertThat(step(laterCallee, caller.hello())).isInstanceOf(Introduced.class);
        assertThat(mismatch(step(laterCallee, confirmation))).isEqualTo(Mismatch.KEY);
        assertThat(mismatch(step(caller(Configs.of(0), 1, "later"), reply))).isEqualTo(Mismatch.KEY);
    }

    @Test
    void anEndsOwnMessagesDoNotConvinceIt() throws MalformedException {
        Bytes reply = step(callee, caller.hello()).answer();

        assertThat(mismatch(step(caller, caller.hello()))).isEqualTo(Mismatch.PARTY);
        assertThat(mismatch(step(callee(Configs.of(0), "callee"), caller.hello())))
                .isEqualTo(Mismatch.PARTY);
        assertThat(mismatch(step(callee, part(reply, Greeting.BYTES, reply.size()))))
                .isEqualTo(Mismatch.KEY);
    }

    @Test
    void aDifferingGroupFileIsProvenToBothEnds() throws MalformedException {
        CalleeHandshake other = callee(Configs.with(Mismatch.GROUP_FILE, Configs.of(1)), "callee");

        Step introduced = step(other, caller.hello());
        Step atCaller = step(caller, introduced.answer());

        assertThat(introduced).isInstanceOf(Introduced.class);
        assertThat(mismatch(atCaller)).isEqualTo(Mismatch.GROUP_FILE);
        assertThat(mismatch(step(other, atCaller.answer()))).isEqualTo(Mismatch.GROUP_FILE);
    }

    @ParameterizedTest
    @CsvSource({"GROUP, 1", "KEY, 1", "PARTY, 2"})
    void bothEndsNameAMismatchAndTheRefusalHoldsNoProof(Mismatch mismatch, int answering) throws MalformedException {
        Step refusal = step(callee(Configs.with(mismatch, Configs.of(answering)), "callee"), caller.hello());

        assertThat(mismatch(refusal)).isEqualTo(mismatch);
        assertThat(part(refusal.answer(), Greeting.BYTES, refusal.answer().size())
                        .unwrap())
                .containsOnly(0);
        assertThat(mismatch(step(caller, refusal.answer()))).isEqualTo(mismatch);
    }

    @Test
    void anotherVersionIsNamedFromTheOpeningAlone() throws MalformedException {
        Bytes opening = flip(part(caller.hello(), 0, Greeting.Opening.BYTES), VERSION_OFFSET);

        Refused refusal = (Refused) step(callee, opening);

        assertThat(refusal.mismatch()).isEqualTo(Mismatch.VERSION);
        assertThat(Greeting.Opening.read(input(refusal.answer()))).isEqualTo(new Greeting.Opening(Greeting.VERSION, 1));
        assertThat(mismatch(step(caller, opening))).isEqualTo(Mismatch.VERSION);
    }

    @ParameterizedTest
    @CsvSource({"1, BULK", "4, BULK", "255, BULK", "0, BULK", "2, VOTES"})
    void onlyAPeerMayCallAndOnlyForItsOwnTraffic(int from, Traffic traffic) throws MalformedException {
        LinkConfig config = Configs.of(1);
        Greeting hello = new Greeting(from, 1, traffic, config.groupId(), 0, config.fingerprint(), 1, Entropy.nonce());
        Bytes proven = hello.encodeWith(Transcript.helloProof(config.pairKeys().apply(from), hello));

        assertThat(mismatch(step(callee, proven))).isEqualTo(Mismatch.PARTY);
    }

    private static CallerHandshake caller(LinkConfig config, int peer, String nonce) {
        return new CallerHandshake(config, peer, 7, Configs.hash(nonce).bytes());
    }

    private static CalleeHandshake callee(LinkConfig config, String nonce) {
        return new CalleeHandshake(config, Configs.hash(nonce).bytes());
    }

    private static Step step(Handshake end, Bytes message) throws MalformedException {
        return end.read(input(message)).orElseThrow();
    }

    private static Mismatch mismatch(Step step) {
        return ((Refused) step).mismatch();
    }

    private static boolean refuses(Handshake end, Bytes message) {
        try {
            return step(end, message) instanceof Refused refused
                    && !refused.mismatch().isProven();
        } catch (MalformedException e) {
            return true;
        }
    }
}
