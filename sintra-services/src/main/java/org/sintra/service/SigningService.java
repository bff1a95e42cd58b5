package org.sintra.service;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.sintra.Node;
import org.sintra.internal.text.Printable;
import org.sintra.internal.wire.Bytes;
import org.sintra.internal.wire.Hash;
import org.sintra.service.internal.driver.Signer;
import org.sintra.service.internal.replica.Logic;

/**
 * One party's side of the group's signing service, which needs {@code signing = true} in the group file. A {@link SigningClient} gets
 * a standard RSA signature from the shares of any t+1 parties. The key is the same through every refresh and change of membership,
 * and is used for nothing else.
 *
 * <p>A party signs a message that is registered with it: by its application, or at a client's request by its {@link SigningPolicy}.
 * The service has the id {@code signing}, and runs until its node closes. It is thread-safe.
 */
public final class SigningService {
    private static final int MAX_REGISTERED = 65_536;
    private static final Logger LOG = LogManager.getLogger(SigningService.class);

    private final SigningPolicy policy;

    /** Guarded by itself. The oldest comes first. */
    private final Set<Hash> registered = new LinkedHashSet<>();

    private final ReplicatedService admissions;
    private boolean hasLoggedThrow;

    private SigningService(Node node, SigningPolicy policy) {
        checkState(
                node.group().signingKey().isPresent(),
                "this group has no signing key; it takes signing = true in the group file when the keys are dealt");
        this.policy = requireNonNull(policy);
        Logic.Handler none = (client, request) -> {
            throw new UnsupportedOperationException();
        };
        this.admissions = new ReplicatedService(
                node, Signer.SERVICE_ID, false, new Logic(none, none, out -> {}, in -> {}), this::agrees, Map.of());
    }

    /** Starts with the policy {@link SigningPolicy#anything}. */
    public static SigningService start(Node node) {
        return start(node, SigningPolicy.anything());
    }

    /**
     * Starts this party's side. It does not wait for its peers.
     *
     * @throws IllegalStateException if the group has no signing key, or the id is in use on this node
     */
    public static SigningService start(Node node, SigningPolicy policy) {
        return new SigningService(node, policy);
    }

    /** Has this party sign the message for any admitted client. It remembers the latest 65,536, until its node closes. */
    public void register(byte[] message) {
        Hash digest = Hash.of(Bytes.wrap(message));
        synchronized (registered) {
            registered.remove(digest);
            registered.add(digest);
            if (registered.size() > MAX_REGISTERED) {
                registered.remove(registered.iterator().next());
            }
        }
    }

    /** As {@link ReplicatedService#admit}. */
    public CompletableFuture<Boolean> admit(String name, String key) {
        return admissions.admit(name, key);
    }

    /** As {@link ReplicatedService#revoke}. */
    public CompletableFuture<Boolean> revoke(String name) {
        return admissions.revoke(name);
    }

    /** As {@link ReplicatedService#whenStopped}. */
    public CompletableFuture<String> whenStopped() {
        return admissions.whenStopped();
    }

    private boolean agrees(String client, Hash digest, Optional<Bytes> message) {
        synchronized (registered) {
            if (registered.contains(digest)) {
                return true;
            }
        }
        try {
            return policy.allows(new SigningRequest(client, digest, message));
        } catch (Exception e) {
            // A client can have that happen at will.
            LOG.log(
                    hasLoggedThrow ? Level.DEBUG : Level.WARN,
                    "The signing policy threw {}, which counts as a refusal",
                    Printable.of(e.toString()));
            hasLoggedThrow = true;
            return false;
        }
    }
}
