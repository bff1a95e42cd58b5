package org.sintra.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.sintra.LocalGroup;
import org.sintra.Node;
import org.sintra.service.Client;
import org.sintra.service.ReplicatedService;
import org.sintra.service.RequestFailedException;
import org.sintra.service.SigningClient;
import org.sintra.service.SigningPolicy;
import org.sintra.service.SigningService;
import org.sintra.service.StateMachine;

/**
 * A notary that no single server can speak for. It signs a deed only if no other has been recorded for the same plot, and anyone checks
 * the signature with an ordinary RSA key, which stays the same when the servers renew their shares.
 *
 * <p>A signature takes only t+1 servers, so a policy of each server's own could sign two rival deeds. The servers therefore agree on the
 * record first, and each registers only what that holds.
 */
public final class NotaryExample {
    /** A replica of the land register. */
    private static final class Register implements StateMachine {
        private final SigningService notary;
        private final Map<String, String> deeds = new TreeMap<>();

        Register(SigningService notary) {
            this.notary = notary;
        }

        @Override
        public byte[] apply(byte[] deed) {
            record(new String(deed, UTF_8));
            return new byte[0];
        }

        @Override
        public byte[] query(byte[] plot) {
            return deeds.getOrDefault(new String(plot, UTF_8), "").getBytes(UTF_8);
        }

        @Override
        public void writeSnapshot(OutputStream out) throws IOException {
            out.write(String.join("\n", deeds.values()).getBytes(UTF_8));
        }

        @Override
        public void readSnapshot(InputStream in) throws IOException {
            deeds.clear();
            new String(in.readAllBytes(), UTF_8).lines().forEach(this::record);
        }

        private void record(String deed) {
            Matcher parts = DEED.matcher(deed);
            if (parts.matches()) {
                notary.register(
                        deeds.computeIfAbsent(parts.group(1), plot -> deed).getBytes(UTF_8));
            }
        }
    }

    private static final Pattern DEED = Pattern.compile("plot (\\d+) goes to \\w+");

    private NotaryExample() {}

    public static void main(String[] args) throws InterruptedException, GeneralSecurityException {
        try (LocalGroup group = LocalGroup.startWithSigningKey(4);
                Client register = Client.open(group, "register");
                SigningClient notary = SigningClient.open(group)) {
            for (Node node : group.nodes()) {
                ReplicatedService.start(
                        node, "register", new Register(SigningService.start(node, SigningPolicy.registeredOnly())));
            }
            PublicKey key = group.node(0).group().signingKey().orElseThrow();

            notarize("plot 7 goes to Ada", register, notary, key);
            notarize("plot 7 goes to Bo", register, notary, key);
            group.nodes().stream().map(Node::refresh).toList().forEach(CompletableFuture::join);
            System.out.println("The servers have new shares, in epoch "
                    + group.node(0).group().epoch());
            notarize("plot 9 goes to Bo", register, notary, key);
        }
    }

    private static void notarize(String text, Client register, SigningClient notary, PublicKey key)
            throws InterruptedException, GeneralSecurityException {
        byte[] deed = text.getBytes(UTF_8);
        register.invoke(deed);
        try {
            Signature check = Signature.getInstance("SHA256withRSA");
            check.initVerify(key);
            check.update(deed);
            System.out.println(text + ": notarized, and " + (check.verify(notary.sign(deed)) ? "valid" : "invalid"));
        } catch (RequestFailedException refused) {
            System.out.println(text + ": refused");
        }
    }
}
