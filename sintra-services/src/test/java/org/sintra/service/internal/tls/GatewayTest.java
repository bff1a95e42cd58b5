package org.sintra.service.internal.tls;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sintra.crypto.SigningKey;
import org.sintra.internal.keys.ClientFolders;
import org.sintra.internal.keys.ClientKeys;
import org.sintra.internal.tls.Credentials;
import org.sintra.internal.tls.Tls;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Decoder;
import org.sintra.internal.wire.Encoder;
import org.sintra.service.Client;
import org.sintra.service.Deployment;
import org.sintra.service.internal.protocol.Answer;
import org.sintra.service.internal.protocol.Ask;
import org.sintra.service.internal.protocol.Bundle;
import org.sintra.service.internal.protocol.Entry;
import org.sintra.service.internal.protocol.Key;
import org.sintra.service.internal.protocol.Realm;
import org.sintra.service.internal.protocol.Refusal;
import org.sintra.service.internal.protocol.Request;
import org.sintra.service.internal.protocol.ServiceLimits;
import org.sintra.service.internal.protocol.SessionId;

/** One party's port, as callers that are not the library's client find it. */
class GatewayTest {
    @TempDir
    Path dir;

    private Deployment group;
    private ClientKeys alice;
    private InetSocketAddress address;

    @BeforeEach
    void start() throws Exception {
        group = new Deployment(dir, false);
        group.start(0, 1, 2);
        alice = ClientFolders.read(dir.resolve("alice"));
        address = new InetSocketAddress(
                InetAddress.getLoopbackAddress(),
                alice.group().spec().parties().get(0).address().getPort());
        assertServes();
    }

    @AfterEach
    void stop() {
        group.close();
    }

    private void assertServes() throws Exception {
        try (Client bob = group.client("bob")) {
            assertThat(bob.invoke("whoami".getBytes(UTF_8))).asString(UTF_8).isEqualTo("bob");
        }
    }

    private SSLSocket call(SigningKey own, int expectedParty, String protocol) throws IOException {
        Key pinned = Key.of(alice.group().partyKeys().get(expectedParty));
        SSLSocket socket = (SSLSocket) new Tls(new Credentials(own), pinned.bytes()::equals)
                .context()
                .getSocketFactory()
                .createSocket();
        socket.setEnabledProtocols(new String[] {protocol});
        socket.connect(address);
        return socket;
    }

    private SSLSocket callAsAlice(Hello hello) throws IOException {
        SSLSocket socket = call(alice.key(), 0, "TLSv1.3");
        write(socket, hello.write(new Encoder()));
        return socket;
    }

    private static void write(Socket socket, Encoder frame) throws IOException {
        byte[] bytes = frame.toBytes().unwrap();
        socket.getOutputStream()
                .write(com.google.common.primitives.Bytes.concat(Ints.toByteArray(bytes.length), bytes));
    }

    /** All that it says until it hangs up, but for statuses. */
    private static List<Answer> lastWords(Socket socket) throws Exception {
        List<Answer> answers = new ArrayList<>();
        ByteBuffer frames = ByteBuffer.wrap(socket.getInputStream().readAllBytes());
        while (frames.hasRemaining()) {
            byte[] frame = new byte[frames.getInt()];
            frames.get(frame);
            if (frame.length > 0) {
                answers.add(Decoder.decode(Bytes.wrap(frame), in -> Answer.read(in, 4)));
            }
        }
        return answers.stream()
                .filter(answer -> !(answer instanceof Answer.Status))
                .toList();
    }

    @Test
    void bothEndsKeysArePinnedAndOnlyTls13IsSpoken() throws Exception {
        try (SSLSocket stranger = call(SigningKey.generate(new SecureRandom()), 0, "TLSv1.3");
                SSLSocket misled = call(alice.key(), 1, "TLSv1.3");
                SSLSocket old = call(alice.key(), 0, "TLSv1.2")) {
            assertThatThrownBy(() -> stranger.getInputStream().read()).isInstanceOf(IOException.class);
            assertThatThrownBy(misled::startHandshake).hasRootCauseInstanceOf(Tls.UnknownKeyException.class);
            assertThatThrownBy(old::startHandshake).hasMessageContaining("protocol_version");
        }
    }

    @Test
    void anotherVersionOrServiceIsRefusedByName() throws Exception {
        try (Socket newer = callAsAlice(new Hello(2, Deployment.ID, Bytes.EMPTY));
                Socket lost = callAsAlice(new Hello(Hello.VERSION, "other", Bytes.EMPTY))) {
            assertThat(lastWords(newer)).containsExactly(new Answer.Refused(Refusal.VERSION));
            assertThat(lastWords(lost)).containsExactly(new Answer.Refused(Refusal.NO_SUCH_SERVICE));
        }
    }

    @Test
    void aClientCannotVoteFetchSnapshotsOrSubmitWhatItHasNotSigned() throws Exception {
        ClientKeys bob = ClientFolders.read(dir.resolve("bob"));
        Realm realm = new Realm(alice.group(), Deployment.ID);
        List<Request> requests = List.of(new Request(false, Bytes.utf8("add 1")));
        SessionId session = new SessionId(Bytes.wrap(new byte[SessionId.BYTES]));
        Function<ClientKeys, Bundle.Header> header =
                client -> new Bundle.Header(Key.of(client.key().verifyingKey()), session, 0, 0, 0);
        Entry.Vote vote = new Entry.Vote("bob", Optional.empty());

        for (Ask ask : List.of(
                new Ask.Cast(vote),
                new Ask.Submit(vote.encode()),
                new Ask.FetchOffer(0),
                new Ask.Submit(Bundle.sign(realm, alice.key(), header.apply(bob), requests)
                        .encode()),
                new Ask.Submit(Bundle.sign(realm, bob.key(), header.apply(alice), requests)
                        .encode()),
                new Ask.Submit(
                        Bundle.sign(new Realm(alice.group(), "other"), alice.key(), header.apply(alice), requests)
                                .encode()))) {
            try (Socket socket = callAsAlice(new Hello(Hello.VERSION, Deployment.ID, Bytes.EMPTY))) {
                write(socket, ask.write(new Encoder()));
                assertThat(lastWords(socket)).containsExactly(new Answer.Refused(Refusal.MISBEHAVIOUR));
            }
        }
    }

    @Test
    void aKeyWhoseConnectionsHoldTooMuchLosesThemAll() throws Exception {
        List<Socket> hoarders = new ArrayList<>();
        for (int i = 0; i < 23; i++) {
            hoarders.add(callAsAlice(new Hello(Hello.VERSION, Deployment.ID, Bytes.EMPTY)));
        }

        // The last is needed to pass the budget, so none is hung up on before it has written.
        for (Socket socket : hoarders) {
            socket.getOutputStream().write(Ints.toByteArray(ServiceLimits.MAX_FRAME_BYTES));
        }

        // Left alone, it would get a keep-alive every two seconds until its silence ended it.
        assertThat(hoarders.get(22).getInputStream().readAllBytes()).hasSizeLessThan(4 * Integer.BYTES + 7);
        for (Socket socket : hoarders) {
            socket.close();
        }
        assertServes();
    }

    @Test
    void junkAndOverlongFramesEndOnlyTheirOwnConnections() throws Exception {
        try (Socket junk = new Socket(address.getAddress(), address.getPort());
                Socket longHello = call(alice.key(), 0, "TLSv1.3");
                Socket malformed = callAsAlice(new Hello(Hello.VERSION, Deployment.ID, Bytes.EMPTY));
                Socket overlong = callAsAlice(new Hello(Hello.VERSION, Deployment.ID, Bytes.EMPTY))) {
            junk.getOutputStream().write(new byte[] {22, 3, 3, 0, 4, 9, 0, 0, 0});
            longHello.getOutputStream().write(Ints.toByteArray(Hello.MAX_BYTES + 1));
            write(malformed, new Encoder().number(99));
            overlong.getOutputStream().write(Ints.toByteArray(ServiceLimits.MAX_FRAME_BYTES + 1));

            assertThat(junk.getInputStream().readAllBytes())
                    .as("an alert at most")
                    .hasSizeLessThan(16);
            assertThat(longHello.getInputStream().readAllBytes())
                    .as("not even a keep-alive")
                    .isEmpty();
            assertThat(lastWords(malformed)).isEmpty();
            assertThat(lastWords(overlong)).isEmpty();
        }
        assertServes();
    }
}
